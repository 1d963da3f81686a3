"""Use the course in WebKit, the engine of Safari: the tour in Jupyter, or else a built web edition.

Usage: xvfb-run -a -s "-screen 0 1280x1100x24" .venv/bin/python tools/try_webkit.py [BOOK]

On Debian, it needs: apt install webkit2gtk-driver xvfb xauth
"""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from tests.browser import webdriver
from tests.svmteach.site.live_page import serving

if __name__ == "__main__":
    if not (shutil.which("WebKitWebDriver") and os.environ.get("DISPLAY")):
        sys.exit(__doc__)
    if sys.argv[1:]:
        with serving(Path(sys.argv[1]).resolve()) as address, webdriver.webkit() as driver:
            webdriver.use_the_book(driver, address)
    else:
        with webdriver.tour(webdriver.webkit) as figure:
            webdriver.move_the_slider(figure)
            webdriver.drag_a_point(figure)
            driver = figure.driver
    print(f"WebKit {driver.capabilities['browserVersion']} passes.")
