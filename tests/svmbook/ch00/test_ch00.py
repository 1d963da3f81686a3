"""What the tour says that its figures do."""

import json

from svmcore.figures import ch00


def count(scene, readout):
    return int(scene.readouts[readout].split()[0])


def test_only_a_support_vector_moves_the_first_margin():
    figure = ch00.maximum_margin()
    start = figure.scene.readouts
    assert start["support vectors"] == "3"
    figure.press("Move another bird")
    assert figure.scene.readouts == start
    figure.press("Move a support vector")
    assert not figure.scene.notice
    assert figure.scene.readouts["margin width"] != start["margin width"]


def test_a_larger_c_narrows_the_margin_until_nothing_changes():
    small, large, larger = (ch00.widest_street().scene_at(C=C) for C in (0.01, 1e3, 1e4))
    assert count(small, "margin violations") > 24 > count(large, "margin violations")
    assert count(larger, "training errors") > 0
    assert large.readouts == larger.readouts


def test_the_boundary_stays_when_nine_birds_in_ten_go():
    figure = ch00.only_support_vectors()

    def lines():
        return json.loads(figure.drawing.frame)["rows"][0][0]["contents"][:-1]

    before = lines()
    figure.controls["drop"].value = True
    assert lines() == before
    assert round(count(figure.scene, "birds used for training") / 219, 1) == 0.1


def test_a_large_gamma_memorises():
    smooth, sharp = (ch00.kernel_and_new_birds().scene_at(gamma=gamma) for gamma in (0.02, 10))
    assert count(smooth, "training errors") > count(sharp, "training errors") == 0
    assert count(sharp, "test errors") > 2 * count(smooth, "test errors")
