"""A new game on new tables needs no change to the bar, the match, the physics or the files."""

import math
import random
from dataclasses import replace
from itertools import combinations

import pytest

from billiards_vr.bar.bar import Bar
from billiards_vr.model.equipment import NINE_FOOT, TABLES
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.space import Vec3
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text
from tests.support.made_up_game import (
    BALLS,
    CURVED,
    POCKETLESS,
    RED,
    SIDE,
    WHITE,
    YELLOW,
    Touches,
)

both_tables = pytest.mark.parametrize("table", [CURVED, POCKETLESS], ids=lambda table: table.name)


def play(bar, link, move):
    assert link.submit(move) is None
    events = []
    while not bar.state.match.is_at_rest:
        bar.advance(0.1)
        events += bar.state.events
    return events


def test_each_side_strikes_its_own_cue_ball_and_scores():
    balls = {WHITE: (-0.7, 0.3), YELLOW: (-0.7, -0.3), RED: (-0.4, 0.3)}
    with Bar(Scene(rules=Touches(), table=POCKETLESS, balls=balls)) as bar:
        ann = bar.join("Ann")
        [touch] = play(bar, ann, StrikeMove(0.0, 0.4))
        assert (touch.ball, touch.other, ann.state.match.turn.points) == (WHITE, RED, (1, 0))
        assert touch.at.x == pytest.approx(-0.4 - math.sqrt(0.052**2 - 0.004**2), abs=3e-4)
        before = ann.state.match.places
        play(bar, ann, StrikeMove(0.0, 0.2))
        assert [b for b, at in ann.state.match.places.items() if at != before[b]] == [YELLOW]
        assert [ann.state.balls[ball].position.z for ball in (YELLOW, RED)] == [0.024, 0.028]


@pytest.mark.parametrize(("table", "kind"), [(CURVED, "pocket"), (POCKETLESS, "cushion")])
def test_a_ball_sent_into_a_corner_drops_only_where_there_is_a_pocket(table, kind):
    balls = {WHITE: (1.2, 0.45), YELLOW: (0.0, 0.6)}
    with Bar(Scene(rules=Touches(), table=table, balls=balls)) as bar:
        events = play(bar, bar.join("Ann"), LaunchMove(Vec3(0.6, 0.6)))
    assert {event.kind for event in events} == {kind}


def test_a_curved_jaw_lets_a_ball_lie_where_a_sharp_one_would_not():
    sharp = replace(CURVED, pockets=NINE_FOOT.pockets)
    beside_the_point = (SIDE.mouth / 2 - 0.014, 0.75 - 0.014)
    assert obstruction(sharp, WHITE, beside_the_point, {})
    assert not obstruction(CURVED, WHITE, beside_the_point, {})


@both_tables
@pytest.mark.parametrize("seed", range(3))
def test_random_strokes_leave_the_balls_apart_and_lose_none_but_in_a_pocket(table, seed):
    rng, sunk = random.Random(seed), set()
    with Bar(Scene(rules=Touches(), table=table)) as bar:
        ann = bar.join("Ann")
        for aim in (0.0, *(rng.uniform(0, 360) for _ in range(3))):
            events = play(bar, ann, StrikeMove(aim, rng.uniform(1, 3), side=rng.uniform(-0.3, 0.3)))
            sunk |= {event.ball for event in events if event.kind is EventKind.POCKET}
            places = ann.state.match.places
            assert places.keys() == set(BALLS) - (sunk - {WHITE, YELLOW})
            for a, b in combinations(places, 2):
                apart = math.dist(table.resting(a, places[a]), table.resting(b, places[b]))
                assert apart > BALLS[a].radius + BALLS[b].radius - 1e-4
        assert sum(ann.state.match.turn.points) > 0
    assert table.pockets or not sunk


@both_tables
def test_a_registered_game_and_table_are_saved_and_read_back(table, monkeypatch):
    monkeypatch.setitem(GAMES, Touches.name, Touches())
    monkeypatch.setitem(TABLES, table.name, table)
    with Bar(Scene(rules=Touches(), table=table)) as bar:
        play(bar, bar.join("Ann"), StrikeMove(0.0, 1.5))
        saved = bar.table.match.snapshot()
    read = parse_scene(scene_text(saved), "saved")
    assert saved.turn.points[0] > 0
    assert (read.rules, read.table, read.turn) == (Touches(), table, saved.turn)
    assert read.balls == saved.balls
