"""The course in Firefox and WebKit, through Selenium. Playwright drives only its own builds."""

import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.jupyter import NOTEBOOKS, server
from tests.svmbook.reading import read

PATIENCE = 180


# Each driver is named by its path. Otherwise Selenium would download one.
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    """It needs a display, such as that of xvfb-run."""
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def tour(start_browser):
    """The tour's figures, after Run All in JupyterLab."""
    with server() as jupyter, start_browser() as driver:
        shutil.copy(NOTEBOOKS / "00_tour.ipynb", jupyter.folder)
        driver.set_window_size(1280, 1100)
        driver.get(f"{jupyter.url}lab/tree/00_tour.ipynb?token={jupyter.token}")
        figure = TourFigure(driver)
        figure.run_all()
        yield figure


class TourFigure:
    def __init__(self, driver):
        self.driver, self.box = driver, None

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.2, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f"Waited in vain for {what}.")

    def until_page(self, expression, what):
        return self.until(lambda: self.driver.execute_script(f"return {expression}"), what)

    def run_all(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        idle = f"{kernel}?.connectionStatus === 'connected' && {kernel}.status === 'idle'"
        self.until_page(f"{idle} && !document.querySelector('#jupyterlab-splash')", "the kernel")
        self.driver.execute_script("""jupyterapp.restored
            .then(() => jupyterapp.shell.currentWidget.revealed)
            .then(() => jupyterapp.commands.execute("notebook:run-all-cells"))
            .then(() => { window.ranAll = true })""")
        self.until_page("window.ranAll", "Run All")

    def go_to(self, call):
        """Scroll to the figure that this call makes. The other methods then act on that one."""
        script = """const notebook = jupyterapp.shell.currentWidget.content;
            const index = notebook.widgets.findIndex((cell) =>
                cell.model.sharedModel.getSource().includes(arguments[0]));
            notebook.activeCellIndex = index;
            notebook.scrollToItem(index, "center");
            return notebook.widgets[index].node.querySelector(".svm-live:has([data-frame])");"""
        self.box = self.until(lambda: self.driver.execute_script(script, call), call)

    def find(self, selector):
        return self.box.find_elements(By.CSS_SELECTOR, selector)

    def reach(self, selector):
        """The first such element that a pointer can hit, and its centre, once it stands still."""
        script = """const [box, selector, done] = arguments;
            const centre = (element) => {
                const { x, y, width, height } = element.getBoundingClientRect();
                return [Math.round(x + width / 2), Math.round(y + height / 2)];
            };
            const all = [...box.querySelectorAll(selector)];
            all[0].scrollIntoView({ block: "center", behavior: "instant" });
            const before = all.map((element) => String(centre(element)));
            setTimeout(() => {
                const found = all.find((element, i) => String(centre(element)) === before[i]
                    && element.contains(document.elementFromPoint(...centre(element))));
                done(found ? [all.indexOf(found), ...centre(found)] : null);
            }, 300);"""
        return self.until(
            lambda: self.driver.execute_async_script(script, self.box, selector), selector
        )

    def drag(self, selector, right, down):
        """Drag with the mouse, and return which of the matching elements was taken."""
        index, x, y = self.reach(selector)
        actions = ActionChains(self.driver, duration=30)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(x, y).pointer_down()
        for step in range(1, 5):
            mouse.move_to_location(x + right * step // 4, y + down * step // 4)
        mouse.pointer_up()
        actions.perform()
        return index

    def place_of(self, index):
        """Where a handle is, measured from the drawing's corner."""
        script = """const drawing = arguments[0].querySelector(".svm-figure");
            const handle = drawing.querySelectorAll(".svm-handle")[arguments[1]];
            const [a, b] = [handle, drawing].map((element) => element.getBoundingClientRect());
            return [a.x + a.width / 2 - b.x, a.y + a.height / 2 - b.y];"""
        return self.driver.execute_script(script, self.box, index)

    @contextmanager
    def redrawn(self):
        """Wait, after the block, for a new frame from Python that draws other curves."""
        script = """const drawing = arguments[0].querySelector(".svm-figure");
            const paths = drawing.querySelectorAll("path:not(.svm-handle *)");
            return [drawing.dataset.frame, [...paths].map((p) => p.getAttribute("d")).join()];"""
        frame, curves = self.driver.execute_script(script, self.box)
        yield

        def changed():
            new_frame, new_curves = self.driver.execute_script(script, self.box)
            return new_frame != frame and new_curves != curves

        self.until(changed, "a new drawing")


class BookPage(TourFigure):
    """The same figures in the web edition, and its forms."""

    def __init__(self, driver, address, name):
        super().__init__(driver)
        cells = read(NOTEBOOKS / f"{name}.ipynb").cells
        self.sources = [cell.source for cell in cells if cell.cell_type == "code"]
        driver.get(f"{address}{name}.html")
        # After these, nothing moves under the pointer.
        waiting = ".svm-replay:not(:has([data-frame])), [data-view], .math:not(:has(mjx-container))"
        self.until_page(f"!document.querySelector('{waiting}')", "the figures, forms and formulas")

    def go_to(self, call):
        index = next(i for i, source in enumerate(self.sources) if call in source)
        self.box = self.driver.find_element(By.CSS_SELECTOR, f".tag_svm-cell-{index}")

    def answer(self, exercise, text, state):
        self.go_to(f'svm.ask("{exercise}")')
        self.reach("input")
        (form,), (field,) = self.find(".svm-ask"), self.find("input")
        field.clear()
        field.send_keys(text, Keys.ENTER)
        self.until(lambda: form.get_attribute("data-state") == state, f"{text} to be {state}")


def use_the_book(driver, address):
    """The tour's figures, and chapter 1's figure and forms. The formula needs SymPy."""
    driver.set_window_size(1280, 1100)
    tour = BookPage(driver, address, "00_tour")
    drag_a_point(tour)  # no replay can do this, so Python has loaded
    move_the_slider(tour)

    chapter = BookPage(driver, address, "01_hyperplane_distance")
    chapter.go_to("beat_the_margin(")
    with chapter.redrawn():
        chapter.drag(".svm-handle", 60, 0)
    chapter.answer("1.2", "2", "wrong")
    chapter.answer("1.2", "-2", "correct")
    chapter.answer("1.4", "(k - m)/sqrt(w2^2 + w1^2)", "correct")


def move_the_slider(figure):
    figure.go_to("svm.explore(")
    slider = "[role=slider], input[type=range]"
    with figure.redrawn():
        figure.drag(slider, -40, 0)
    with figure.redrawn():
        figure.find(slider)[0].send_keys(Keys.END)


def drag_a_point(figure):
    figure.go_to("maximum_margin(")
    index, *_ = figure.reach(".svm-handle")
    x, y = figure.place_of(index)
    # To the middle of the picture, which is inside the margin, so that the lines must move.
    right = round(figure.find(".svm-figure")[0].size["width"] / 2 - x)
    with figure.redrawn():
        figure.drag(".svm-handle", right, 0)

    def arrived():
        new_x, new_y = figure.place_of(index)
        return abs(new_x - x - right) < 5 and abs(new_y - y) < 5

    figure.until(arrived, "the point to follow the pointer")
