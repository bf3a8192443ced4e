"""Each game's score and balls add up, through whole games of random shots."""

import random
from dataclasses import replace

import pytest

from billiards_vr.model.in_hand import is_within
from billiards_vr.model.moves import Declaration, Nomination
from billiards_vr.model.placing import is_clear, obstruction
from billiards_vr.model.rulings import Reason
from billiards_vr.rules.cutthroat import sides_in
from billiards_vr.rules.snooker_balls import COLOURS, points_remaining, reds_in
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text
from tests.rules.made_up import Told
from tests.rules.referee import said
from tests.rules.shots import pot

_LONGEST = 600  # shots


def any_shot(rng, told):
    """Balls often stop where the referee will want to put another, or against the cue ball."""
    table, position = told.table, told.position
    cue_ball, balls = position.cue_ball, list(told.balls)
    others = [ball for ball in balls if ball is not cue_ball]
    first = rng.choice(position.targets if rng.random() < 0.85 else others)
    story = [f"{cue_ball} {first}"] * (rng.random() < 0.93)
    story += [f"{rng.choice(balls)} rail" for _ in range(rng.choice([0, 2, 9, 15]))]
    story += [f"{cue_ball} {rng.choice(others)}"] * bool(story)
    gone = {first} if table.holes and rng.random() < 0.75 else set()
    gone |= {rng.choice(balls)} if rng.random() < 0.15 else set()
    for ball in sorted(gone):
        story.append(f"{ball} {'sunk' if table.holes and rng.random() < 0.9 else 'off'}")
    places, (x, y) = dict(told.balls), table.open_half_size
    for ball in (cue_ball, *rng.sample(others, min(2, len(others)))):
        beside = places[cue_ball][0] + table.balls.diameter + 5e-5, places[cue_ball][1]
        marks = [beside, table.head_spot, table.foot_spot, (0.0, 0.0), *table.spots.values()]
        at = rng.choice(marks) if rng.random() < 0.4 else (rng.uniform(-x, x), rng.uniform(-y, y))
        rest = {other: place for other, place in places.items() if other is not ball}
        if not obstruction(table, ball, at, rest) and (at == beside or is_clear(table, at, rest)):
            places[ball] = at
    calls = [None, *map(Nomination, position.calls.nominations[:2])]
    calls += [pot(first), pot(first), Declaration.SAFETY] * bool(position.calls.balls)
    return ";".join(story), rng.choice(calls), places


def gains(before, told):
    """The shooter's, and the other side's."""
    gained = [new - old for new, old in zip(told.turn.points, before.turn.points, strict=True)]
    return gained[before.turn.player - 1], gained[before.turn.next_side - 1]


def snooker_sums(before, told):
    if Reason.STALEMATE in told.reasons:
        return
    (own, other), turn, down = gains(before, told), told.turn, before.balls.keys() - told.balls
    assert (own == 0 and 4 <= other <= 7) if told.ruling.foul else other == 0
    assert set(reds_in(told.balls)) <= set(reds_in(before.balls))
    if down & COLOURS.keys() and not turn.is_won:
        assert (down, own) == (
            {min(before.balls.keys() & COLOURS, key=COLOURS.get)},
            COLOURS[min(down)],
        )
        assert not reds_in(before.balls)
    if own:
        assert own + points_remaining(turn, told.balls) <= points_remaining(
            before.turn, before.balls
        ) + 7 * (Reason.BLACK_RESPOTTED in told.reasons)
    if turn.is_won and Reason.THIRD_MISS not in told.reasons:
        assert turn.points[turn.player - 1] > turn.points[turn.next_side - 1]
    assert Reason.THIRD_MISS not in told.reasons or before.turn.misses == 2


def straight_pool_sums(before, told):
    (own, other), shot = gains(before, told), told.shot
    assert other == 0
    assert own in (-1, -2, -16) if told.ruling.foul else own in (0, len(shot.sunk))
    left = len(before.balls) - 1 - max(own, 0)
    is_racked = told.ruling.is_rerack or (left < 2 and not told.turn.is_won)
    assert len(told.balls) - 1 == (15 if is_racked else left)
    assert told.turn.is_won == (max(told.turn.points) >= told.rules.points_to_win)


def three_cushion_sums(before, told):
    turn = told.turn
    assert gains(before, told) in ((0, 0), (int(not told.ruling.foul), 0))
    assert len(told.balls) == 3
    assert turn.innings[0] - turn.innings[1] in (0, 1)
    if turn.is_won:
        assert min(turn.points) < turn.points[turn.player - 1] >= told.rules.points_to_win


def blackball_sums(before, told):
    if not told.ruling.is_rerack:
        assert (
            before.balls.keys() - told.balls == told.shot.sunk.keys() - {"cue"} or told.turn.is_won
        )
        assert before.turn.group in (None, told.turn.group)
        assert told.turn.is_won == ("black" not in told.balls)
        assert told.turn.has_a_free_shot == bool(told.ruling.foul and not told.turn.is_won)


def cutthroat_sums(before, told):
    are_in = sides_in(told.balls)
    assert told.turn.is_won == (len(are_in) < 2)
    assert told.turn.player in are_in or not are_in
    if not told.ruling.is_rerack:
        assert len(told.balls.keys() - before.balls) <= 2 * bool(told.ruling.foul)
        assert before.balls.keys() - told.balls <= told.shot.sunk.keys()


SUMS = {
    "snooker": snooker_sums,
    "six-red": snooker_sums,
    "straight-pool": straight_pool_sums,
    "three-cushion": three_cushion_sums,
    "blackball": blackball_sums,
    "cutthroat": cutthroat_sums,
}


def check_the_table(told):
    table, turn, laid = told.table, told.turn, {}
    for ball, place in told.balls.items():
        assert ball in told.rules.balls(table)
        assert not obstruction(table, ball, place, laid)
        laid[ball] = place
    assert is_within(table, turn.ball_in_hand, told.balls[told.position.cue_ball])
    assert set(turn.choices) <= set(told.rules.offers)
    assert turn.is_won or told.position.targets
    assert sum(turn.racks) == turn.is_won


def check_that_it_saves(told):
    scene = Scene(rules=told.rules, table=told.table, balls=told.balls, turn=told.turn)
    assert replace(parse_scene(scene_text(scene), "test"), name=scene.name) == scene


@pytest.mark.parametrize("game", SUMS)
def test_games_of_random_shots_add_up_and_end(game):
    for seed in range(12):
        rng, told = random.Random(seed), Told(game, play_to=30 if game == "straight-pool" else 4)
        for _ in range(_LONGEST):
            if told.turn.choices:
                told.choose(rng.choice(told.turn.choices))
            else:
                before = told.position
                SUMS[game](before, told.shoot(*any_shot(rng, told)))
                assert said(told.ruling).endswith(".")
            check_the_table(told)
            if told.turn.is_won or rng.random() < (0.2 if told.turn.choices else 0.02):
                check_that_it_saves(told)
            if told.turn.is_won:
                break
        assert told.turn.is_won, seed
