import math
import random

import pytest

from billiards_vr.model import polygons
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.space import Vec3
from billiards_vr.player.walking import BODY_RADIUS, WALKING_SPEED
from tests.support.nine_foot import LAYOUT
from tests.support.player import Player

STANDING = [thing for thing in LAYOUT.furniture if thing.kind is not FurnitureKind.LAMP]


def assert_stands_clear(player):
    x, y = player.place
    clear = BODY_RADIUS - 1e-6
    assert LAYOUT.room.x[0] + clear <= x <= LAYOUT.room.x[1] - clear
    assert LAYOUT.room.y[0] + clear <= y <= LAYOUT.room.y[1] - clear
    for outline in (NINE_FOOT.footprint, *(thing.footprint for thing in STANDING)):
        assert polygons.distance(outline, (x, y)) >= clear


@pytest.mark.parametrize("frame_rate", [4, 60, 500])
def test_the_table_stops_the_player_at_any_frame_rate(frame_rate):
    player = Player(frame_rate=frame_rate)
    x, _ = player.place
    player.walk_toward((x, 5.0), seconds=4)
    assert player.place == pytest.approx((x, -NINE_FOOT.outer_half_size[1] - BODY_RADIUS))


@pytest.mark.parametrize("thing", STANDING, ids=lambda thing: thing.kind)
def test_the_player_cannot_walk_through_furniture(thing):
    player = Player(frame_rate=10)
    side = math.copysign(2.4, thing.at[0])
    for corner in ((side, -3.0), (side, min(thing.at[1], 1.5))):
        player.walk_toward(corner, math.dist(player.place, corner) / WALKING_SPEED)
    nearest = math.inf
    for _ in range(40):
        player.walk_toward(thing.at, 0.1)
        assert_stands_clear(player)
        nearest = min(nearest, *(polygons.distance(t.footprint, player.place) for t in STANDING))
    assert nearest == pytest.approx(BODY_RADIUS)  # they did run into something


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_stays_out_of_everything(seed):
    rng, player, visited = random.Random(seed), Player(), set()
    for _ in range(60):
        player.turn_to((rng.uniform(-9, 9), rng.uniform(-9, 9), 0.0))
        for _ in range(15):
            player.frame((1.0, rng.uniform(-1, 1)), seconds=rng.choice([0.01, 0.2, 2.0]))
            assert_stands_clear(player)
            visited.add(tuple(map(round, player.place)))
    assert len(visited) > 30


def test_walking_on_a_slant_is_no_faster_and_goes_left_for_left():
    player = Player()
    x, y = player.place
    player.turn_to((x, 5.0, 0.0))
    player.wait(0.5, walk=(1.0, 1.0))
    stride = WALKING_SPEED * 0.5 / math.sqrt(2)
    assert player.place == pytest.approx((x - stride, y + stride))


def test_no_place_to_stand_is_outside_the_room():
    walker = Player().game.player.walker
    places = (
        walker.standing_place((x / 10, y / 10)) for x in range(-60, 60) for y in range(-50, 50)
    )
    assert all(walker.layout.room.contains(Vec3(*place)) for place in places if place)
