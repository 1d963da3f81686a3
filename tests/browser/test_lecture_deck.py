from svmteach import lecture
from tests.browser import deck
from tests.browser.jupyter import PROJECTOR
from tests.svmbook.reading import read


def test_every_slide_of_the_lecture_fits_a_projector(jupyter, browser, tmp_path):
    path = tmp_path / "lecture.ipynb"
    lecture.write(path)
    with jupyter.open(browser, path) as notebook:
        slides = dict(deck.slides(notebook))
    assert len(slides) == sum(c.metadata.slideshow.slide_type == "slide" for c in read(path).cells)
    faults = {s["text"][:50]: deck.faults(s, PROJECTOR["height"]) for s in slides.values()}
    assert not {text: found for text, found in faults.items() if found}
