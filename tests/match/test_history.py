"""Snapshots, exports and undo all give exactly the same game."""

import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from billiards_vr.api.score import scoreboard_of, verdict_of
from billiards_vr.api.simulation import run_scene
from billiards_vr.match import history
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import (
    ChooseMove,
    Declaration,
    DropMove,
    Nomination,
    PickMove,
    PlaceMove,
    Pot,
    StrikeMove,
)
from billiards_vr.model.players import is_writable
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.scene import Scene
from tests.match.comparing import reread, rest, state
from tests.support.nine_foot import HOLES

_WITH_ONE_SEED = {"straight-pool", "cutthroat", "blackball", "snooker", "six-red", "three-cushion"}


def can_undo(match):
    return match.history.can_undo and not match.scene.rules.has_referee


def any_move(rng, match):
    balls, table, cue_ball = match.world.places(), match.scene.table, match.state.cue_ball
    place = tuple(rng.uniform(-half, half) for half in table.open_half_size)
    moves = [
        PlaceMove(place),
        *map(ChooseMove, verdict_of(match.state).choices if verdict_of(match.state) else ()),
    ]
    if cue_ball in balls:
        targets = lines.targets_by_ease(table, cue_ball, balls, match.state.targets) or [cue_ball]
        aim = lines.bearing(balls[cue_ball], balls[targets[0]]) * 57.3 + rng.gauss(0, 1)
        pots = [Pot(table.balls.object_balls[2], Pocket.FOOT_LEFT, True)] if table.holes else []
        call = rng.choice(
            [None, *Declaration, *pots, *map(Nomination, match.state.calls.nominations)]
        )
        tip = rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)
        moves += [StrikeMove(aim, rng.uniform(1, 8), *tip, rng.uniform(0, 12), call)] * 2
    ball = rng.choice([*balls, *match.state.held])
    moves += [
        PickMove(ball),
        DropMove(ball, Vec3(*rng.choice([place, HOLES[Pocket.SIDE_LEFT]]), 0.1)),
    ]
    return rng.choice([move for move in moves if not match.state.refusal(move)] or [None])


@pytest.mark.parametrize(
    ("rules", "seed"),
    [
        (rules, seed)
        for rules in GAMES.values()
        for seed in range(1 if rules.name in _WITH_ONE_SEED else 2)
    ],
    ids=str,
)
def test_an_exported_game_is_repeated_exactly(rules, seed):
    rng, live = (
        random.Random(seed),
        LiveMatch(Match(Scene(rules=rules, table=rules.table, seed=seed, race=2))),
    )
    match = live.match
    for _ in range(40 if rules.table.holes else 60):  # a carom shot rolls for longer
        match.finish_tick()
        if move := any_move(rng, match):
            match.play(move)
        elif can_undo(match):
            match.undo()
        for _ in range(rng.choice([1, 7, 60, 120])):
            live.advance(0.1)
        if can_undo(match) and rng.random() < 0.15:
            match.undo()
    rest(match)
    ends = []
    run_scene(reread(match.history.scene), lambda m: m.world.at_rest and ends.append(state(m)))
    assert ends[-1] == state(match)
    assert len(match.history.scene.moves) > 8


def test_a_game_is_repeated_across_a_reset_with_moves_in_the_countdown():
    live = LiveMatch(match := Match(Scene(seed=3)))
    for move in (
        DropMove(Ball(8), Vec3(0, 0.7, 0.1)),
        StrikeMove(0, 2),
        StrikeMove(0.3, 6),
        StrikeMove(9, 1),
    ):
        match.play(move)
        for _ in range(
            40 if scoreboard_of(match.state).result or move.__class__ is DropMove else 200
        ):
            live.advance(0.1)
    rest(match)
    ends = []
    run_scene(reread(match.history.scene), lambda m: m.world.at_rest and ends.append(state(m)))
    assert (ends[-1], scoreboard_of(match.state).result) == (state(match), None)


@pytest.mark.parametrize(
    "rules", [GAMES["eight-ball"], GAMES["nine-ball"], GAMES["house"]], ids=str
)
def test_a_saved_game_goes_on_exactly_as_the_game_does(rules):
    rng, match = random.Random(5), Match(Scene(rules=rules, race=99))
    with match, Match(Scene()) as loaded:
        for _ in range(16):
            saved = match.unfinished()
            while scoreboard_of(match.state).result:
                match.step(match.world.ticks + 100)
            if not match.state.held:
                loaded.load(reread(saved or match.snapshot()))
            assert state(loaded) == state(match)
            move = any_move(rng, match)
            for game in (match, loaded):
                game.play(move)
                rest(game)
            assert (state(loaded), scoreboard_of(loaded.state).result) == (
                state(match),
                scoreboard_of(match.state).result,
            )


def test_a_rack_with_a_respot_and_ball_in_hand_is_saved_whole():
    text = 'rules = "nine-ball"\n[balls]\ncue = [0, 0.25]\n9 = [0, 0.45]\n4 = [0.64, 0.01]'
    match = Match(parse_scene(text, "test"))
    match.play(StrikeMove(90, 1.5, top=0.45))
    rest(match)
    assert (verdict_of(match.state).ball_in_hand, match.world.places()[Ball(9)][1]) == (
        "anywhere",
        0,
    )
    assert state(Match(reread(match.snapshot()))) == state(match)


def test_a_long_history_begins_afresh_and_undo_crosses_the_cut(monkeypatch):
    monkeypatch.setattr(history, "LONGEST", 3)
    match = Match(Scene(rules=GAMES["practice"]))
    for step in range(1, 6):
        match.play(PlaceMove((-0.1 * step, 0.0)))
    assert len(match.history.scene.moves) == 2
    assert [match.undo() for _ in range(3)] == [PlaceMove((-0.1 * step, 0.0)) for step in (5, 4, 3)]
    assert run_scene(match.history.scene).moves[-1].balls["cue"][0] == -0.2


@given(st.text(st.characters().filter(is_writable), min_size=1, max_size=6).map("x{}x".format))
def test_any_name_is_written_as_text(name):
    scene = Scene(rules=GAMES["eight-ball"], players=(name, '"]\\ \u201cB\u201d'))
    once = reread(scene)
    assert reread(once).players == once.players
    assert once.players[1] == scene.players[1]
    assert replace(once, players=scene.players, turn=None, physics=scene.physics) == scene
