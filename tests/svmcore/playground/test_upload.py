import ipywidgets as widgets
import numpy as np
import pytest
from svmcore.figures.ch11 import upload

from svmcore.playground import upload as module

SMALL = "a,b,kind\n0,0,x\n1,0,x\n3,3,y\n4,3,y\n"


def send(control, text, name="data.csv"):
    """Do as the browser does, and give what the reader then sees."""
    content = text.encode() if isinstance(text, str) else text
    file = {"name": name, "size": len(content)}
    control._picker.channel._handle_custom_msg(file, [memoryview(content)])
    return control._report.value


def click(control, on=True, **what):
    control._picker.channel._handle_custom_msg(
        {k.rstrip("_"): v for k, v in what.items()} | {"on": on}, []
    )
    return control._report.value


def form(control):
    return control._picker.channel.form


def rows(labels):
    return "a,b,kind\n" + "".join(f"{i % 7}.5,{i / 8},{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (b"a,b,kind\n1,2,caf\xe9\n", "CSV UTF-8"),
        (SMALL.replace("4,3", "4,3o"), "boxes above the columns"),
        ("a,b,kind\n" + "".join(f"{i}.5,{i}.1,x\n" for i in range(9)), "only the class"),
        (rows(range(200)).replace(".5,", ".5,1"), "in the list &#x27;label column"),
        (rows([0, 1, 0, 1, "l"]), "boxes beside"),
        ("a,b,kind\n1,2,x\n3,4,x\n5,,y\n", "boxes above the columns"),
        ("a,kind\n1,x\n2,y\n", "needs two columns of numbers"),
        ("1,2\n" * 500_001, "Save a part of it"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_is_explained_without_code_and_the_next_file_recovers(text, advice):
    control = upload()
    send(control, SMALL)
    report = send(control, text)
    assert advice in report.partition('role="alert"')[2]
    assert not any(code in report for code in ("=[...]", "label=", "pandas"))
    assert control.playground is None
    assert "alert" not in send(control, SMALL)
    assert control.playground.solution.predict([[4, 4]]) == ["y"]


def test_warnings_need_no_code_either():
    report = send(upload(), rows(["yes", "Yes", "no", "no", "NA"]))
    assert "give them different names" in report
    assert "as a class, change the boxes beside" in report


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
    assert "alert" not in send(control, passengers())
    assert "Is 'Survived' the label?" in form(control)["question"]
    assert [c["name"] for c in form(control)["columns"] if c["on"]] == ["Pclass", "Age", "Fare"]
    assert control.table.X.shape == (32, 3)
    click(control, False, feature="Age")
    assert control.table.X.shape == (40, 2)
    click(control, label="Embarked")
    assert control.table.feature_names == ("Survived", "Pclass", "Fare")
    assert not form(control)["question"]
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


def test_the_users_words_are_escaped_in_an_error():
    report = send(upload(), "", name="<img src=x>.csv")
    assert "&lt;img src=x&gt;.csv" in report


def test_an_unforeseen_error_is_shown_and_raised(monkeypatch):
    control = upload()
    monkeypatch.setattr(module, "Playground", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        control._on_message(None, {"name": "a", "size": 1}, [SMALL.encode()])
    assert "could not be shown: ZeroDivisionError" in control._report.value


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
