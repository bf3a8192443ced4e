"""The table against the WPA's specification, measured from its solids."""

import math
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from billiards_vr.model import polygons
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.solids import Part, table_solids
from tests.support.nine_foot import HOLES

NOSES = [solid.rings[1] for solid in table_solids(NINE_FOOT) if solid.part is Part.CUSHION]
BLOCKS = [
    tuple(corner.plan for corner in solid.rings[0])
    for solid in table_solids(NINE_FOOT)
    if solid.part in (Part.SLATE, Part.RAIL)
]


def test_the_playing_area_is_nine_foot_and_the_nose_is_at_regulation_height():
    tips = [corner for ring in NOSES for corner in ring[2:]]
    assert max(tip.x for tip in tips) - min(tip.x for tip in tips) == pytest.approx(2.54)
    assert max(tip.y for tip in tips) - min(tip.y for tip in tips) == pytest.approx(1.27)
    assert {round(tip.z / 0.05715, 6) for tip in tips} == {0.635}


@pytest.mark.parametrize(("before", "after"), list(pairwise([*NOSES, NOSES[0]])))
def test_each_pocket_has_a_regulation_mouth_jaws_and_shelf(before, after):
    mouth, middle = (before[2] - after[3]).length, before[2].toward(after[3], 0.5)
    jaws = [
        math.degrees(math.acos((a - tip).dot(b - tip) / (a - tip).length / (b - tip).length))
        for a, tip, b in ((before[1], before[2], before[3]), (after[0], after[3], after[2]))
    ]
    inward = middle.plan, HOLES[NINE_FOOT.pocket_near(middle.plan, 0.2)]
    shelf = 0.0
    while any(polygons.contains(block, along(*inward, shelf)) for block in BLOCKS):
        shelf += 0.0005
    if abs(middle.x) > 1:
        assert (0.114 <= mouth <= 0.117, 0.025 <= shelf <= 0.057) == (True, True)
        assert jaws == pytest.approx([142, 142])
    else:
        assert (0.127 <= mouth <= 0.130, 0 <= shelf <= 0.0095) == (True, True)
        assert jaws == pytest.approx([104, 104])


def along(start, end, distance):
    part = distance / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def test_pockets_are_named_with_left_as_plus_y_and_foot_as_plus_x():
    for pocket in Pocket:
        x, y = HOLES[pocket]
        end = "foot" if x > 0 else "head" if x < 0 else "side"
        assert pocket == f"{end}-{'left' if y > 0 else 'right'}"
    assert len({cushion.name for cushion in NINE_FOOT.cushions} | set(Pocket)) == 12


def test_slate_and_rails_fill_the_table_but_for_six_round_holes():
    holes = polygons.area(NINE_FOOT.footprint) - sum(map(polygons.area, BLOCKS))
    assert holes == pytest.approx(6 * math.pi * 0.062**2, rel=0.01)


@given(st.sampled_from(Pocket), st.floats(0, math.tau))
def test_each_hole_is_open_to_its_radius_and_closed_a_millimetre_beyond(pocket, angle):
    def is_solid(radius):
        x, y = HOLES[pocket]
        place = x + radius * math.cos(angle), y + radius * math.sin(angle)
        return any(polygons.distance(block, place) < 1e-9 for block in BLOCKS)

    assert (is_solid(0.0619), is_solid(0.063)) == (False, True)
