"""A reader who cannot see a gallery can answer from its text alternative."""

import re

import numpy as np

from svmcore.exercises.topics import all_topics


def test_the_picture_with_more_peaks_and_dips_has_the_larger_gamma():
    for seed in [*range(15), *(f"v{k}" for k in range(15))]:
        problem = all_topics()["match-gamma"].problem(seed)
        words = re.findall(r"(no|one|\d+) peak", problem.picture(False).description)
        bumps = [int({"no": 0, "one": 1}.get(word, word)) for word in words]
        assert len(set(bumps)) == 3, seed
        assert [str(k + 1) for k in np.argsort(bumps)] == [part.right for part in problem.parts]
