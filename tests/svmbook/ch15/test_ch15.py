"""What the project's text says of its results."""

import numpy as np
import pytest

from tests.svmbook.lessons import lessons
from tests.svmbook.reading import read

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def project(path):
    return lessons(path)


def test_the_table_its_leak_and_its_split(project):
    known = project.train
    by_the_id = (known["Individual ID"].str[-1] == "1") == (known["Sex"] == "FEMALE")
    assert (by_the_id.sum(), len(known), round(by_the_id.mean(), 2)) == (179, 216, 0.83)
    assert (len(project.unknown), len(project.test), project.vectors.shape[1]) == (11, 117, 10)
    assert project.train[project.numbers].notna().all(axis=None)
    assert project.train["Date Egg"].max() < project.test["Date Egg"].min()


def test_the_best_pair_is_inside_the_grid_with_three_rivals(project):
    assert project.search.best_params_ == {"svc__C": 100, "svc__gamma": 0.01}
    costs = sorted(project.grid["cost"].round(3))
    assert costs[:5] == [0.130, 0.134, 0.134, 0.134, 0.144]


def test_the_threshold_follows_the_costs(project):
    figure = project.figures.threshold(project.scores, project.y_train)

    def readouts(**values):
        return {name: float(text.replace("−", "-")) for name, text in shown(**values).items()}

    def shown(**values):
        return figure.scene_at(**values).readouts

    assert readouts(price=1)["best threshold"] < readouts(price=4)["best threshold"] == 0.25
    at_zero, at_best = (project.cost(project.y_train, project.scores > t) for t in (0, 0.25))
    assert (round(at_zero - at_best, 3), round(at_best, 2)) == (0.009, 0.12)
    assert at_zero - at_best < 4 / len(project.train)
    assert readouts(t=0.25)["cost per bird"] == round(at_best, 3)
    low, high = readouts(t=-1.0), readouts(t=1.0)
    assert high["males tagged"] < low["males tagged"]
    assert high["females missed"] > low["females missed"]


def test_the_result_on_the_last_season(project):
    tagged, female = project.tagged, project.y_test
    assert (tagged.sum(), (tagged & female).sum(), female.sum()) == (53, 48, 58)
    assert round(project.cost(female, tagged), 2) == 0.26
    logistic = project.clone(project.rivals["logistic"]).fit(project.train, project.y_train)
    gap = project.cost(female, tagged) - project.cost(female, logistic.predict(project.test))
    assert gap * len(female) == pytest.approx(4)


def test_the_support_vectors_and_the_saved_model(project):
    assert project.support["Sex"].value_counts().to_dict() == {"FEMALE": 35, "MALE": 13}
    hardest = project.support.nsmallest(1, "yf").iloc[0]
    chinstraps = project.birds.query("species == 'Chinstrap'")
    assert (hardest["Sex"], hardest["species"]) == ("FEMALE", "Chinstrap")
    assert hardest["bill length"] == chinstraps["bill length"].max() == 58
    assert np.array_equal(project.loaded.predict(project.test), project.tagged)
    unmeasured = project.unknown[project.numbers].isna().all(axis=1).to_numpy()
    assert np.flatnonzero(unmeasured).tolist() == [0, 10]
    assert project.answers["tag"][~unmeasured].sum() == 7


def test_the_regression_gains_nothing_from_its_kernel(project):
    assert [round(error, -1) for error in project.errors.values()] == [360, 250, 250]


def test_the_template_runs_to_its_end_on_another_table_with_gaps(project, path, capsys):
    sources = [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    names = vars(project) | {
        "my_table": project.raw,
        "my_label": "Clutch Completion",
        "my_positive": "No",
        "my_numbers": ["Body Mass (g)", "Delta 15 N (o/oo)"],
        "my_categories": ["Sex"],
        "my_price": 0.125,
    }
    exec(sources[-3], names)
    exec(sources[-2], names)
    exec(sources[-1].replace("= False", "= True"), names)
    assert "SVM: cost 0." in capsys.readouterr().out
    with pytest.raises(ValueError, match=r"one of \['Yes', 'No'\]"):
        exec(sources[-3], names | {"my_positive": "no"})


def test_the_rubric_adds_up(path):
    rubric = next(cell.source for cell in read(path).cells if "### A rubric" in cell.source)
    rows = [line.split(" | ") for line in rubric.splitlines() if line.startswith("| The ")]
    assert sum(int(row[1]) for row in rows) == 50
