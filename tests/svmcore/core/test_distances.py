import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from svmcore.core.distances import squared_distances


@pytest.mark.parametrize("features", [1, 2, 4, 5, 300])
@pytest.mark.parametrize("rows", [0, 1, 150])
def test_near_points_keep_their_digits_in_clusters_far_apart(features, rows):
    random = np.random.RandomState(0)
    B = random.randn(150, features) + random.choice([0, 1e3, 1e12], (150, 1))
    assert_allclose(squared_distances(B[:rows], B), cdist(B[:rows], B, "sqeuclidean"), rtol=1e-13)
