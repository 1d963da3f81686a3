"""What holds for every practice topic."""

import functools
import json
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial

import svmcore as svm
from lessonkit.practice.entering import field_of, written
from lessonkit.practice.problems import exact
from lessonkit.practice.sheet import Sheet
from lessonkit.practice.stepping import passed_on
from svmcore.exercises import Wrong
from svmcore.exercises.topics import all_topics
from tests.svmbook import practice_oracles
from tests.svmbook.derivations import assert_checks_lines
from tests.svmbook.reading import read

TOPICS = all_topics()
UNTIDY = re.compile(
    r"(?<![\d._^{])1 ?(\\alpha|\\lambda|\\xi|\\mathbf|[a-z](?![a-z]))"  # 1α
    r"|[-+] \(-[^,()]*\)(?!\^| \\cdot)|[-+] -|\^1(?!\d)|\^\{1\}"  # + (−3), + −3, x¹
)


def typed(value):
    return sorted(map(int, value)) if isinstance(value, frozenset) else value


def right_answer(question):
    answers = [typed(part.right) for part in TOPICS[question.topic].problem(question.seed).parts]
    return answers if len(answers) > 1 else answers[0]


@functools.cache
def required_headings(path):
    """Those that are neither optional nor inside an optional section."""
    cells = read(path).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    text = re.sub(r"(?m)^## .*\(optional\)$(\n(?!## ).*)*", "", text)
    return re.findall(r"(?m)^###? (?!.*\(optional\))(.+)$", text)


def polynomial(text, symbol):
    return eval(text, {symbol: Polynomial([0, 1])}).coef


def test_an_independent_solver_agrees(topic, problems):
    oracle = getattr(practice_oracles, topic.replace("-", "_"))
    for seed, problem in enumerate(problems):
        given = {
            key: value if key == "models" else np.array(value, dtype=float)[()]
            for key, value in problem.given.items()
        }
        for part, theirs in zip(problem.parts, oracle(**given), strict=True):
            if part.options:
                assert part.right == theirs, seed
            elif part.symbols:
                assert polynomial(part.right, part.symbols) == pytest.approx(theirs.coef), seed
            else:
                assert np.array(part.right, float) == pytest.approx(theirs, 1e-3, 1e-3), seed


def test_answers_are_small_and_exact_and_each_mistake_gets_its_own_reason(problems):
    for seed, problem in enumerate(problems):
        for part in problem.parts:
            if part.symbols:
                values = [part.right, *(value for value, _ in part.mistakes)]
                assert len({tuple(polynomial(v, part.symbols)) for v in values}) == len(values)
                if seed > 2:  # SymPy is slow
                    continue
            elif not part.options:
                assert not any(isinstance(v, float) for v in np.ravel(part.right))
                numbers = np.ravel(exact(part.right))
                assert all(v.denominator <= 40 and abs(v.numerator) <= 200 for v in numbers)
            part.judge(typed(part.right))
            for value, cause in part.mistakes:
                with pytest.raises(Wrong, match=re.escape(cause)):
                    part.judge(typed(value))


@pytest.mark.slow
def test_there_are_a_hundred_questions_whose_answers_cannot_be_guessed(varied):
    def seen(problem):
        models = problem.given.get("models", [])
        return repr([problem.text, problem.given, [(m.X.tolist(), m.C) for m in models]])

    assert len(set(map(seen, varied))) >= 100
    for parts in zip(*(problem.parts for problem in varied), strict=True):
        ((answer, count),) = Counter(written(part.right) for part in parts).most_common(1)
        is_choice = parts[0].options and not parts[0].is_set
        most = 1 / len(parts[0].options) + 0.15 if is_choice else 0.35
        assert count / len(parts) <= most, (parts[0].name, answer)


def test_formulas_are_written_as_a_person_writes_them(problems):
    for problem in problems:
        for paragraph in [*problem.text, *problem.solution, *(s.prompt for s in problem.steps)]:
            for formula in paragraph.split("$")[1::2]:
                assert not UNTIDY.search(formula), formula


def some(problems, count):
    """Fewer where a step is a formula, since SymPy is slow."""
    has_formula = any(part.symbols for part in Sheet(problems[0], "").steps.parts)
    return problems[: 3 if has_formula else count]


def states(marks):
    return [mark.state for mark in marks]


def test_right_steps_lead_to_every_part_of_the_answer(varied, problems):
    for problem in [*some(varied, 25), *some(problems, 10)]:
        sheet = Sheet(problem, "")
        steps, labels = sheet.steps, [step.label for step in problem.steps]
        assert len(labels) == len(set(labels)) >= 2
        assert {part.name for part in problem.parts} <= set(labels)
        assert any(callable(step.value) for step in problem.steps)
        # Each step's own rule gives the value, without a look at the problem's parts.
        ruled = [field_of(steps.from_rule(i), problem).texts() for i in range(len(labels))]
        assert set(states(steps.mark(ruled))) == {"correct"}
        assert set(states(sheet.mark(sheet.model_values()))) == {"correct"}


def spoilt(part):
    """A wrong value of the same kind."""
    if part.symbols:
        return f"2*({part.right})"
    if part.is_set:
        return part.right - {min(part.right, default="")} | {
            min({*part.options} - part.right, default="1")
        }
    if part.options:
        return next(option for option in part.options if option != part.right)
    return exact(part.right) + 1


@pytest.mark.slow
def test_a_mistake_in_any_step_is_carried_forward_and_costs_once(varied):
    carried = 0
    for problem in some(varied, 6):
        steps = Sheet(problem, "").steps
        for slip, true in enumerate(steps.parts):
            values, known = [], {}
            for i, step in enumerate(problem.steps):
                part = steps.follows(i, known)
                if i == slip:
                    part = replace(true, right=spoilt(true))
                values.append(field_of(part, problem).texts())
                known[step.key] = passed_on(part, part.right)
            if values[slip] == steps.fields[slip].texts():
                continue  # every point is in the set
            found = states(steps.mark(values))
            assert found.pop(slip) == "wrong", values
            assert set(found) <= {"correct", "carried"}, (values, found)
            carried += found.count("carried")
    assert carried


@pytest.mark.slow
def test_wild_values_in_the_steps_get_marks_and_no_error(varied):
    steps = Sheet(varied[0], "").steps
    for wild in "0", "-1e300", "sqrt(2)":
        values = [
            ["none" if f.kind == "ticks" else [*f.options][-1] if f.options else wild] * f.size
            for f in steps.fields
        ]
        marks = steps.mark(values)
        assert set(states(marks)) <= {"correct", "carried", "wrong", "unreadable"}
        assert not any("could not be checked" in mark.message for mark in marks), values


@pytest.mark.slow
def test_an_error_planted_in_any_line_of_the_working_is_found_there(varied):
    for problem in varied[:2]:
        if problem.working:
            assert_checks_lines(problem.working)


def test_the_text_is_whole(problems):
    for problem in problems:
        for paragraph in [*problem.text, *problem.solution]:
            assert paragraph.count("$") % 2 == 0
            assert paragraph.count("{") == paragraph.count("}")
            assert not re.search(r"Fraction|np\.|array|\d\.0\b", paragraph), paragraph


def test_the_section_to_reread_is_a_required_heading_or_says_that_it_is_not(topic, path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    optional = re.findall(r"(?m)^###? (.+ \(optional\))$", text)
    assert [*required_headings(path), *optional].count(TOPICS[topic].section) == 1


@pytest.mark.slow
def test_a_question_accepts_its_answer_and_refuses_nonsense(topic):
    question = svm.practice(topic, seed=5)
    assert question.check(right_answer(question))
    assert not question.check(...).answered
    for nonsense in "?", [], [[1, 2], [3]], 1e300, {"a": 1}, print:
        assert not question.check(nonsense)


def test_the_page_gets_plain_data_with_no_verdict_or_help_in_an_exam(varied):
    sheet = Sheet(varied[0], "key")
    for reply in sheet.describe(), sheet.respond({"kind": "steps"}), sheet.solution():
        json.dumps(reply, allow_nan=False)
    in_exam = sheet.describe(exam=True)
    assert (in_exam["stepCount"], in_exam["working"]) == (0, None)
