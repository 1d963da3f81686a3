import io

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from svmcore.figures.ch11 import upload

from svmcore.playground import upload_choices as module

SMALL = "a,b,kind\n0,0,x\n1,1,x\n3,4,y\n4,3,y\n"


def send(control, text, name="data.csv"):
    """Do as the browser does, and give what the reader then sees."""
    content = text.encode() if isinstance(text, str) else text
    file = {"name": name, "size": len(content)}
    control._picker.channel._handle_custom_msg(file, [memoryview(content)])
    return seen(control)


def click(control, on=True, **what):
    control._picker.channel._handle_custom_msg(
        {k.rstrip("_"): v for k, v in what.items()} | {"on": on}, []
    )
    return seen(control)


def reply(control):
    return control._picker.channel.reply


def seen(control):
    problem = reply(control)["problem"]
    return "\n".join(reply(control).get("report", [])) + (f"alert: {problem}" if problem else "")


def form(control):
    return reply(control)["form"]


def rows(labels):
    return "a,b,kind\n" + "".join(f"{i % 7}.5,{i / 8},{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (b"a,b,kind\n1,2,caf\xe9\n", "CSV UTF-8"),
        (SMALL.replace("4,3", "4,3o"), "is not a number"),
        ("a,b,kind\n" + "".join(f"{i}.5,{i}.1,x\n" for i in range(9)), "No column looks like"),
        (rows(range(200)).replace(".5,", ".5,1"), "Choose it in the list"),
        (rows([0, 1, 0, 1, "l"]), "as the other labels are"),
        ("a,b,kind\n1,2,x\n3,4,x\n5,,y\n7,8,x\n9,9,x\n", "No complete row"),
        ("a,kind\n1,x\n2,y\n", "needs two columns of numbers"),
        ("1,2\n" * 500_001, "Save a part of it"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_is_explained_without_code_and_the_next_file_recovers(text, advice):
    control = upload()
    send(control, SMALL)
    report = send(control, text)
    assert advice in report.partition("alert")[2]
    assert not any(code in report for code in ("=[...]", "label=", "pandas"))
    assert control.playground is None
    assert "alert" not in send(control, SMALL)
    assert control.playground.solution.predict([[4, 4]]) == ["y"]


@pytest.mark.parametrize(
    ("text", "answer", "said"),
    [
        (SMALL.replace("a,b", "c,a,b").replace("\n", "\n5 cm,", 4), "leave 'c' out", "2 features"),
        (rows(["cat", "dog"] * 5 + ["dgo"]), "keep it", "'dgo' (1)"),
        (rows([0, 1] * 5 + [11]), "leave such rows out", "10 rows"),
        (rows(["EU", "NA", "AS"] * 2), "keep it as a class", "'NA' (2)"),
        (rows("MmF" * 2), "keep them apart", "'m' (2)"),
        (rows("MmF" * 2), "join them", "'M' (4)"),
        ("a;b;k\n1,250;2;x\n3;4;y\n", "read ',' as the decimal mark", "2 rows"),
        ("".join(f"{7**i + 10**5},{i}.5,{i % 2}\n" for i in range(8)), "keep it", "2 features"),
    ],
)
def test_a_question_is_answered_from_a_menu(text, answer, said):
    control = upload()
    assert "alert" in send(control, text)
    assert answer in reply(control)["answers"]
    assert control.table is None
    assert said in click(control, answer=answer)
    assert control.playground is not None


def test_a_sheet_is_chosen_from_the_menu():
    with pd.ExcelWriter(stream := io.BytesIO()) as book:
        for name, size in ("few", 4), ("many", 8):
            frame = pd.read_csv(io.StringIO(rows("xy" * (size // 2))))
            frame.to_excel(book, sheet_name=name, index=False)
    control = upload()
    assert "Which table" in send(control, stream.getvalue())
    assert "8 rows" in click(control, answer="read 'many'")


def passengers():
    """Shaped like the Titanic list: the label second, codes among numbers, and gaps."""
    lines = ["PassengerId,Survived,Pclass,Name,Sex,Age,Ticket,Fare,Cabin,Embarked"]
    for i in range(1, 41):
        age, ticket = "" if i % 5 == 0 else 18 + i * 7 % 40, f"PC {i}" if i % 4 == 0 else 3400 + i
        lines.append(
            f'{i},{i % 2},{i % 3 + 1},"Doe, Mx. {i}",{"female" if i % 3 else "male"},{age},'
            f"{ticket},{7.25 + i * (1 + i % 2)},{'C85' * (i % 9 == 0)},{'SSSCQ'[i % 5]}"
        )
    return "\n".join(lines)


def test_a_passenger_list_needs_no_editing_and_every_choice_is_a_click():
    control = upload()
    assert "Which column is the label?" in send(control, passengers())
    assert form(control)["candidates"] == ["Survived", "Pclass", "Sex", "Embarked"]
    assert form(control)["label"] is control.table is None
    assert "alert" not in click(control, label="Survived")
    assert [c["name"] for c in form(control)["columns"] if c["on"]] == ["Pclass", "Age", "Fare"]
    assert control.table.X.shape == (32, 3)
    assert form(control)["columns"][5]["cells"] == ["25", "32", "39", "46", ""]
    click(control, False, feature="Age")
    assert control.table.X.shape == (40, 2)
    click(control, label="Embarked")
    assert control.table.feature_names == ("Survived", "Pclass", "Fare")
    click(control, False, class_="Q")
    assert control.table.classes == ("C", "S")
    assert "at least two" in click(control, False, class_="C")
    click(control, class_="Q")
    assert set(control.playground.y) == {"Q", "S"}


def test_a_click_cures_what_the_message_says_that_it_cures():
    control = upload()
    assert "alert" in send(control, rows([0, 1, 0, 1, "L"]))
    assert "alert" not in click(control, False, class_="L")
    send(control, rows(["EU", "AS", "NA"] * 2), "regions.csv")
    click(control, class_="NA")
    assert control.table.classes == ("AS", "EU", "NA")


def test_choices_outlast_a_correction_but_never_reach_another_file_of_numbered_columns():
    control = upload()
    first = "".join(f"{i}.5,{i % 7}.1,{i % 3},{i % 2}\n" for i in range(45))
    send(control, first)
    click(control, label="column 3")
    send(control, first + "1.5,2.5,1,1\n")
    assert (control.table.label_name, len(control.table.y)) == ("column 3", 46)
    send(control, "".join(f"{i}.5,{i % 7}.1,{i}.2,{i % 2}\n" for i in range(45)), "other.csv")
    assert (control.table.label_name, control.table.classes) == ("column 4", (0, 1))


def test_the_still_is_kept_beside_the_live_view():
    control = upload()
    data, _ = control._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == control.model_id
    assert "image/png" in data
    assert control._ipython_display_ is None


@pytest.mark.parametrize(
    ("sizes", "kept"),
    [((3000, 1000), (1500, 500)), ((9000, 3), (1980, 3)), ((1500, 1500, 600), (1000, 1000, 400))],
)
def test_a_large_table_is_sampled_by_class_and_says_so(sizes, kept, monkeypatch):
    given = []
    monkeypatch.setattr(
        module, "Playground", lambda data, *_, **__: given.append(data) or widgets.Box()
    )
    control, text = upload(), rows(np.repeat(list("xyz"[: len(sizes)]), sizes))
    send(control, text)
    assert f"{sum(kept):,} of the {sum(sizes):,} rows" in send(control, text)
    first, second = given
    assert tuple(np.bincount(first.class_index)) == kept
    assert np.array_equal(first.X, second.X)
    assert np.array_equal(
        control.table.y[(first.X[:, 1] * 8).astype(int)], first.classes[first.class_index]
    )
    assert len(control.table.y) == sum(sizes)


def test_replaced_playgrounds_are_closed():
    control = upload()
    send(control, SMALL)
    count, first = len(widgets.widget._instances), control.playground
    send(control, SMALL)
    assert first.comm is None
    assert len(widgets.widget._instances) == count


def test_an_unforeseen_error_is_shown_and_raised(monkeypatch):
    control = upload()
    monkeypatch.setattr(module, "Playground", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        control._on_message(None, {"name": "a", "size": 1}, [SMALL.encode()])
    assert "could not be shown: ZeroDivisionError" in seen(control)


def test_an_upload_starts_standardised_if_its_scales_differ():
    control = upload()
    send(control, SMALL)
    assert control.playground.X.tolist() == control.table.X.tolist()
    send(control, "age,pay,k\n20,10000,0\n25,31000,0\n30,52000,0\n50,73000,1\n55,94000,1\n")
    figure, X = control.playground, control.table.X
    assert not figure.scene.notice
    figure.set(standardise=False)
    assert figure.X == pytest.approx(X)
    figure.reset()
    assert figure.X == pytest.approx((X - X.mean(axis=0)) / X.std(axis=0))
