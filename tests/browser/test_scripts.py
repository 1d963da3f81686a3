"""Modules that reach the browser as one text are still modules."""

import pytest

from lessonkit import scripts

MODULES = {
    "count.js": "let count = 0;\nexport const next = () => ++count;",
    "parts/early.js": 'import { next } from "../count.js";\nconst own = next();',
    "entry.js": """import "./parts/early.js";
import {
  next,
} from "./count.js";
const own = "./count.js";
document.title = `${next()} ▸ ${own}`;
export default document.title;""",
}
EXPECTED = "2 ▸ ./count.js"  # one counter for both importers, and a name of its own for each


@pytest.fixture
def entry(tmp_path):
    (tmp_path / "parts").mkdir()
    for name, text in MODULES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / "entry.js"


def test_a_widget_gets_the_default_export(entry, browser):
    load = """async (text) => {
        const blob = new Blob([text], { type: "text/javascript" });
        return (await import(URL.createObjectURL(blob))).default;
    }"""
    with browser.new_page() as page:
        assert page.evaluate(load, scripts.for_widget(entry)) == EXPECTED


def test_a_page_from_a_folder_has_run_its_modules_when_it_is_loaded(entry, browser):
    entry.with_name("all.js").write_text(scripts.for_page(entry), encoding="utf-8")
    html = entry.with_name("page.html")
    html.write_text('<body onload="window.seen = document.title"><script src="all.js"></script>')
    with browser.new_page() as page:
        page.goto(html.as_uri())
        assert page.evaluate("seen") == EXPECTED


def test_a_circle_of_imports_is_named(entry):
    entry.with_name("count.js").write_text('import "./entry.js";')
    with pytest.raises(ValueError, match="entry.js imports itself, through count.js"):
        scripts.for_widget(entry)
