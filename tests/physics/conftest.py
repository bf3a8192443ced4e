from contextlib import closing

import pytest

from billiards_vr.physics.prediction import Predictor
from tests.support.nine_foot import LAYOUT


@pytest.fixture(scope="module")
def predictor():
    with closing(Predictor(LAYOUT)) as predictor:
        yield predictor
