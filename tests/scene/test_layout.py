from itertools import combinations

from billiards_vr.model import polygons
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.space import Vec3
from tests.support.nine_foot import LAYOUT

LAYOUT = LAYOUT
STANDING = [thing for thing in LAYOUT.furniture if thing.kind is not FurnitureKind.LAMP]


def test_a_cue_has_room_on_every_side_of_the_table():
    needed = polygons.rectangle(-5.79 / 2, -4.52 / 2, 5.79 / 2, 4.52 / 2)
    assert all(LAYOUT.room.contains(Vec3(*corner)) for corner in needed)
    for thing in STANDING:
        assert not any(polygons.contains(needed, corner) for corner in thing.footprint)
        assert not any(polygons.contains(thing.footprint, corner) for corner in needed)


def test_furniture_stands_inside_the_room_and_apart():
    for thing in STANDING:
        for corner in thing.solid.corners:
            assert (LAYOUT.room.clamp(corner) - corner).length < 1e-9, thing.kind
    for a, b in combinations(STANDING, 2):
        assert not any(polygons.contains(a.footprint, corner) for corner in b.footprint)
