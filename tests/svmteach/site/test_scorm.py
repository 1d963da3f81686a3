"""The SCORM package, in a frame of a page that runs scorm-again as the LMS."""

import json
import os
import random
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import svmcore as svm
from lessonkit import scripts
from lessonkit.practice.mastery import standings
from svmcore.exercises.topics import all_topics
from svmteach.cli import main
from tests.browser.forms import PHONE
from tests.conftest import need
from tests.svmteach.site.live_page import PATIENCE, serving

ROOT = Path(__file__).parents[3]
RUNTIME = ROOT / "node_modules/scorm-again/dist/scorm12.min.js"
TOPICS, TITLE = ["distance", "maximum-margin"], "Week 2: <b>margins</b> & $1"
# `stored` is what a server would hold: only what was committed. scorm-again allows a longer
# suspend_data than the standard does, so that limit is checked here.
LMS = """<!DOCTYPE html><meta name="viewport" content="width=device-width"><body style="margin: 0">
<script src="scorm12.min.js"></script>
<script>
var stored = {}, faults = [], isDown = false, API;
function launch(student, address, core = {}) {
  const lms = new Scorm12API({ strict_errors: true, autocommit: false, logLevel: 5 });
  const { suspend_data = "", core: before } = stored[student] ?? {};
  const earlier = before ? { lesson_status: before.lesson_status, score: before.score } : {};
  lms.loadFromJSON({ cmi: { suspend_data, core: { student_id: student, ...earlier, ...core } } });
  API = {};
  for (const name of ["Initialize", "Finish", "GetValue", "SetValue", "Commit"]) {
    API[`LMS${name}`] = (...words) => {
      if (name === "Commit" && isDown) return "false";
      const result = lms[`LMS${name}`](...words);
      const code = lms.LMSGetLastError();
      const isValid = words.every((word) => typeof word === "string" && word.length <= 4096);
      if (code !== "0" || !isValid) faults.push([name, ...words, code]);
      if (name === "Commit" || name === "Finish") {
        stored[student] = { ...lms.renderCMIToJSONObject().cmi, isFinished: name === "Finish" };
      }
      return result;
    };
  }
  const style = "border: 0; width: 100%; height: 98vh";
  document.body.append(Object.assign(document.createElement("iframe"), { src: address, style }));
}
</script>"""
STORE_ALONE = f"""\
import {{ createRecord }} from "{ROOT.as_posix()}/lessonkit/record/record.js";
import {{ connect }} from "{ROOT.as_posix()}/svmteach/scorm/lms.js";
import {{ createLmsStore }} from "{ROOT.as_posix()}/svmteach/scorm/store.js";
window.begin = (study) => void (window.record = createRecord(createLmsStore(connect(), study)));
"""


class Lms:
    def __init__(self, page):
        self.page, self.frame = page, page.frame_locator("iframe")
        self.question = self.frame.locator(".svm-question")

    def leave(self):
        self.page.evaluate("document.querySelector('iframe')?.remove()")

    def launch(self, student, address="unpacked/index.html", **core):
        self.leave()
        self.page.evaluate("(words) => launch(...words)", [student, address, core])

    def store_alone(self, student, topics, **core):
        """A frame with the record and its store, and no view."""
        self.launch(student, "store.html", **core)
        frame = self.page.locator("iframe").element_handle().content_frame()
        frame.wait_for_function("window.begin !== undefined")
        frame.evaluate("study => begin(study)", {"name": "study", "topics": topics})
        return frame

    def stored(self, student):
        return self.page.evaluate("student => stored[student]", student)

    def ask(self, topic):
        """Give the model answer of a new question."""
        before = self.question.get_attribute("data-question") if self.question.count() else ""
        self.frame.locator(f'[data-topic="{topic}"]').click()
        expect(self.question).not_to_have_attribute("data-question", before, timeout=PATIENCE)
        key = self.question.get_attribute("data-question")
        return [
            text for texts in svm.practice(*key.split("/")).sheet.model_values() for text in texts
        ]

    def answer(self, texts, state):
        for place, text in enumerate(texts):
            self.question.locator("input[type=text]").nth(place).fill(text)
        self.question.get_by_role("button", name="Check", exact=True).click()
        expect(self.question).to_have_attribute("data-state", state, timeout=PATIENCE)

    def shows(self, score, topic, state):
        tile = self.frame.locator(f'[data-topic="{topic}"]')
        expect(tile).to_have_attribute("data-state", state, timeout=PATIENCE)
        expect(self.frame.locator(".svm-score")).to_have_text(f"Your score: {score} of 100.")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not RUNTIME.is_file():
        stop = pytest.fail if os.environ.get("SVMCORE_REQUIRE_BROWSER") else pytest.skip
        stop("scorm-again is not installed. Run `npm ci`.")
    folder = tmp_path_factory.mktemp("lms")
    shutil.copy(RUNTIME, folder)
    (folder / "lms.html").write_text(LMS)
    (folder / "entry.js").write_text(STORE_ALONE, encoding="utf-8")
    (folder / "store.js").write_text(scripts.for_page(folder / "entry.js"))
    (folder / "store.html").write_text('<!DOCTYPE html><script src="store.js"></script>')
    return folder


@pytest.fixture(scope="module")
def package(folder):
    need("npm")
    assert main(["scorm", str(folder / "week 2.zip"), *TOPICS, "Distance", "--title", TITLE]) == 0
    shutil.unpack_archive(folder / "week 2.zip", folder / "unpacked")
    return folder / "week 2.zip"


@pytest.fixture
def lms(folder, visit):
    with serving(folder) as address:
        page = visit(f"{address}lms.html", **PHONE)
        yield Lms(page)
        assert page.evaluate("faults") == []


def test_the_manifest_lists_every_file(package):
    with zipfile.ZipFile(package) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = [file.get("href") for file in manifest.findall(".//{*}file")]
        assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    assert manifest.find(".//{*}resource").get("href") in listed
    assert manifest.find(".//{*}title").text == TITLE


def test_two_students_on_one_computer_practise_leave_and_come_back(package, lms):
    lms.launch("ada")
    expect(lms.frame.locator("h1")).to_have_text(TITLE)
    lms.answer(["12345"] * len(lms.ask("distance")), "wrong")
    lms.shows(0, "distance", "weak")
    for score, state in (25, "improving"), (25, "improving"), (50, "mastered"):
        lms.answer(lms.ask("distance"), "correct")
        lms.shows(score, "distance", state)
    expect(lms.question.locator("mjx-container").first).to_be_visible()
    right = lms.ask("maximum-margin")
    lms.question.get_by_role("button", name="Solution").click()
    lms.shows(50, "maximum-margin", "weak")
    lms.question.locator("input[type=text]").first.fill("√4242")
    lms.leave()
    cmi = lms.stored("ada")
    assert cmi["isFinished"]
    assert cmi["core"]["score"] == {"raw": "50", "min": "0", "max": "100"}
    assert (cmi["core"]["lesson_status"], cmi["core"]["exit"]) == ("incomplete", "suspend")
    interactions = list(cmi["interactions"].values())
    assert [one["result"] for one in interactions] == ["wrong", *["correct"] * 3, "wrong"]
    assert interactions[0]["student_response"].startswith("12345")

    lms.launch("bo")
    lms.shows(0, "distance", "new")
    expect(lms.frame.get_by_role("button", name="Start practising")).to_be_visible()
    in_browser = "async () => [{...localStorage}, {...sessionStorage}, await indexedDB.databases()]"
    assert lms.page.evaluate(in_browser) == [{}, {}, []]

    lms.launch("ada")
    lms.shows(50, "distance", "mastered")
    first = lms.question.locator("input[type=text]").first
    expect(first).to_have_value("√4242", timeout=PATIENCE)
    lms.answer(right, "correct")  # leaving has not wiped out that the solution was opened
    for score, state in (75, "improving"), (75, "improving"), (100, "mastered"):
        lms.answer(lms.ask("maximum-margin"), "correct")
        lms.shows(score, "maximum-margin", state)
        assert lms.stored("ada")["core"]["score"]["raw"] == str(score)
    lms.answer(["12345"] * len(lms.ask("distance")), "wrong")
    lms.shows(100, "distance", "weak")
    assert lms.stored("ada")["core"]["lesson_status"] == "passed"
    assert lms.stored("bo")["core"]["lesson_status"] == "incomplete"


def progress(events):
    return {name: (one.state, one.needed) for name, one in standings(events).items() if one.tried}


def test_hundreds_of_attempts_on_every_topic_resume_with_the_same_standings(lms):
    topics, draw, history = list(all_topics()), random.Random(0), []
    for sitting in range(3):
        frame = lms.store_alone("ada", topics)
        assert progress(frame.evaluate("record.events()")) == progress(history)
        events = []
        for count in range(200):
            topic = topics[count] if count < len(topics) else draw.choice(topics[:9])
            about = {"key": f"{topic}/v{sitting}{count:03}", "topic": topic}
            events.append({"kind": "asked", "study": "study", **about})
            if draw.random() < 0.1:
                events.append({"kind": "hint", "which": "steps", **about})
            values = [["α" * draw.choice([1, 5000])]]
            events.append({"kind": "draft", "key": about["key"], "values": values})
            for is_right in draw.random() < 0.8, True:
                events.append({"kind": "attempt", "correct": is_right, "values": values, **about})
        frame.evaluate("text => JSON.parse(text).forEach(record.add)", json.dumps(events))
        history += [event | {"time": 0} for event in events]
        assert len(lms.stored("ada")["interactions"]) == 200
        assert lms.stored("ada")["suspend_data"].isascii()
    assert progress(lms.store_alone("ada", topics).evaluate("record.events()")) == progress(history)
    assert {state for state, _ in progress(history).values()} == {"weak", "improving", "mastered"}


def test_the_student_is_told_when_work_is_not_recorded_and_no_score_is_lost(lms):
    add = "record.add({kind: 'standing', key: 'distance', state: 'mastered'})"
    frame = lms.store_alone("ada", TOPICS)
    lms.page.evaluate("isDown = true")
    frame.evaluate(add)
    assert "did not save" in frame.evaluate("record.trouble()")
    lms.page.evaluate("isDown = false")
    frame.evaluate("dispatchEvent(new Event('online'))")
    assert frame.evaluate("record.trouble()") == ""
    lms.leave()

    lms.page.evaluate("stored.ada.suspend_data = stored.ada.suspend_data.slice(0, 12)")
    frame = lms.store_alone("ada", TOPICS)
    assert "could not be read" in frame.evaluate("record.trouble()")
    frame.evaluate(add.replace("mastered", "weak"))
    assert lms.stored("ada")["core"]["score"]["raw"] == "50"

    frame = lms.store_alone("bo", TOPICS, credit="no-credit")
    assert "viewing only" in frame.evaluate("record.trouble()")
    lms.page.evaluate("API = undefined")
    frame.evaluate("begin({name: 'study', topics: ['distance']})")
    assert "not opened from your course's site" in frame.evaluate("record.trouble()")


@pytest.mark.parametrize(
    ("file", "topic", "cause"),
    [
        ("new.zip", "distanse", "Did you mean 'distance'"),
        ("lagrange", "distance", "does not end in .zip"),
        ("old.zip", "distance", "is there already"),
    ],
)
def test_a_mistake_in_the_command_is_named_and_nothing_is_written(tmp_path, file, topic, cause):
    (tmp_path / "old.zip").write_text("mine")
    with pytest.raises(SystemExit, match=cause):
        main(["scorm", str(tmp_path / file), topic])
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.zip": "mine"}
