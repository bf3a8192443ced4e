from contextlib import closing

import pytest

from billiards_vr.match.match import Match
from billiards_vr.opponent.mind import Mind
from billiards_vr.scene.layout import bar_layout
from billiards_vr.scene.scenes import Scene


@pytest.fixture(scope="package")
def mind():
    with closing(Mind()) as mind:
        yield mind


@pytest.fixture(scope="package")
def match():
    with Match(Scene(), bar_layout()) as match:
        yield match
