from contextlib import closing

import pytest

from billiards_vr.match.match import Match
from billiards_vr.opponent.planner import Planner
from billiards_vr.storage.scenes.scene import Scene


@pytest.fixture(scope="package")
def planner():
    with closing(Planner()) as planner:
        yield planner


@pytest.fixture(scope="package")
def match():
    with Match(Scene()) as match:
        yield match
