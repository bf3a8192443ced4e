"""The shared bar, with the games and tables that are not American pool's."""

from concurrent.futures import Future
from contextlib import ExitStack, closing
from unittest.mock import patch

import pytest

from billiards_vr.bar.members import COMPUTER
from billiards_vr.bar.messages import PlanningFailed
from billiards_vr.bar.requests import AddOrRemove, NewGame, Rematch, Resume, TableCommand, TryAgain
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import CAROM, SNOOKER, TABLES
from billiards_vr.model.moves import Choice, ChooseMove, StrikeMove
from billiards_vr.model.options import MOST_POINTS, ClothSpeed, FirstBreak, Options
from billiards_vr.model.placing import obstruction
from billiards_vr.model.players import Level
from billiards_vr.model.refusals import Cause
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Vec3
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.opponent.plans import Advice, Plan
from billiards_vr.opponent.review import ShotReview
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.saves import SaveStore
from tests.support import endings
from tests.support.endings import CHOICES, LATER_GAMES, NO_HIT, last_shot
from tests.support.solo import SoloVisit

CONCEDE = ChooseMove(Choice.CONCEDE)


@pytest.fixture
def visit(tmp_path):
    with ExitStack() as stack:

        def begin(scene=""):
            stack.close()  # so that the last visit's saves are on the disk
            made = SoloVisit(stack.enter_context(closing(SaveStore(tmp_path))), scene)
            stack.enter_context(made.bar)
            return made

        yield begin


def answered(answer):
    future = Future()
    (future.set_exception if isinstance(answer, Exception) else future.set_result)(answer)
    return future


def test_a_game_starts_on_the_tables_that_suit_it_and_on_no_other(visit):
    ann = visit()
    for name, table in TABLES.items():
        for rules in GAMES.values():
            before = ann.bar.state
            refusal = ann.link.submit(NewGame(rules.name, name))
            if rules.suits(table):
                match = ann.bar.state.match
                assert (refusal, match.rules, match.table) == (None, rules, table)
                assert len(ann.bar.state.seating.sides) == rules.sides
            else:
                assert (refusal.cause, ann.bar.state) == (Cause.WRONG_TABLE, before)


@pytest.mark.parametrize("points", [-1, MOST_POINTS + 1])
def test_a_game_is_played_to_a_sensible_number_of_points(visit, points):
    game = NewGame("straight-pool", "9ft", options=Options(play_to=points))
    assert visit().link.submit(game).cause is Cause.BAD_VALUE


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_a_slow_cloth_is_slower_than_the_tables_own_and_a_fast_one_faster(table):
    own = table.parameters.rolling_friction
    slow, usual, fast = (c.physics_on(table).get("rolling_friction", own) for c in ClothSpeed)
    assert 1.5 * own > slow > usual == own > fast > 0.5 * own


def test_the_computer_has_two_sides_at_cutthroat_and_the_break_goes_round(visit):
    ann = visit()
    ann.ask(
        NewGame("cutthroat", "8ft", ("Ann", "Bob"), 1, Level.CASUAL, first_break=FirstBreak.LAG)
    )
    state = ann.bar.state
    assert state.seating.sides == (None, COMPUTER, COMPUTER)
    assert (state.match.scene.names, state.match.turn.is_lag) == (
        ("Ann", "Casual 2", "Casual 3"),
        False,
    )
    ann.ask(NewGame("cutthroat", "8ft", ("Ann", "Bob", "Cat")))
    breakers = []
    for _ in range(4):
        breakers.append(ann.bar.state.match.turn.player)
        ann.ask(CONCEDE, Rematch())
    assert (breakers, ann.bar.state.match.scene.names) == ([1, 2, 3, 1], ("Ann", "Bob", "Cat"))


def test_a_side_that_does_not_bear_the_computers_name_stays_a_persons_in_a_step_up(visit):
    scene, stroke = last_shot("cutthroat")
    ann = visit(f'players = ["Ann", "Bob", "Casual"]\nopponent = "casual"\n{scene}')
    ann.ask(stroke)
    assert ann.link.submit(Rematch(is_a_step_up=True)) is None
    state = ann.bar.state
    assert state.match.scene.names == ("Ann", "Bob", "Strong")
    assert state.seating.sides == (None, None, COMPUTER)


@pytest.mark.parametrize("game", ["snooker", "three-cushion"])
def test_a_computer_that_cannot_think_says_so_and_then_plays_on(visit, game):
    with patch.object(PlannerProcess, "decide", lambda *_: answered(PlanningError("no idea"))):
        ann = visit(f'opponent = "casual"\n{CHOICES.get(game, endings.CAROM)}')
        ann.ask(NO_HIT)
        shots = ann.bar.table.match.shots
        ann.wait_until(lambda: len(shots) == 2)
    assert shots[-1].side == 2
    assert PlanningFailed("Casual", "no idea") in ann.link.take_messages()


@pytest.mark.parametrize("game", LATER_GAMES)
def test_a_saved_game_goes_on_exactly_as_it_stood_even_in_mid_choice(visit, game):
    ann = visit(CHOICES.get(game) or last_shot(game)[0].replace("black", "pink"))
    ann.ask(NO_HIT)
    before, sheet = ann.bar.state.match, ann.bar.table.autosave.scorer.sheet
    assert before.turn.choices or game not in CHOICES
    ann = visit()
    ann.ask(Resume(ann.bar.state.saved_games[0].name))
    after = ann.bar.state.match
    assert (after.turn, after.places, after.table) == (before.turn, before.places, before.table)
    assert (ann.bar.table.autosave.scorer.sheet, list(ann.saves.messages)) == (sheet, [])


def test_a_resumed_miss_can_still_be_played_again(visit):
    ann = visit(CHOICES["snooker"])
    start = ann.bar.state.match.places
    ann.ask(NO_HIT)
    ann = visit()
    ann.ask(Resume(ann.bar.state.saved_games[0].name), ChooseMove(Choice.REPLAY))
    match = ann.bar.state.match
    assert (match.places, match.turn.player, match.turn.points) == (start, 1, (0, 4))


def test_practice_on_one_kind_of_table_does_not_displace_the_saves_of_another(visit):
    ann = visit()
    for table in ("snooker", "9ft", "8ft", "7ft"):
        ann.ask(NewGame("practice", table), NO_HIT)
    assert sorted(game.scene.table.name for game in ann.saves.games) == ["7ft", "8ft", "snooker"]


@pytest.mark.parametrize("name", ["english", "snooker", "carom"])
def test_every_ball_can_be_taken_off_a_practice_table_and_put_back(visit, name):
    ann, table = visit(f'rules = "practice"\ntable = "{name}"'), TABLES[name]
    balls = table.balls.object_balls
    ann.ask(*map(AddOrRemove, balls))
    assert set(ann.bar.state.match.places) == set(table.balls.cue_balls)
    refusal = ann.link.would_refuse(TableCommand.ASK_THE_COACH)
    assert (refusal and refusal.cause) is (None if table is CAROM else Cause.NOTHING_TO_HIT)
    ann.ask(*map(AddOrRemove, reversed(balls)))
    places = dict(ann.bar.state.match.places)
    assert {ball: places[ball] for ball in table.spots} == table.spots
    for ball in balls:
        assert not obstruction(table, ball, places.pop(ball), places)


def test_a_ball_of_another_table_is_refused(visit):
    ann = visit('rules = "practice"\ntable = "snooker"')
    assert Ball(3) not in SNOOKER.balls
    assert ann.link.submit(AddOrRemove(Ball(3))).cause is Cause.BAD_VALUE


def test_a_reviewed_shot_of_the_yellows_is_practised_with_the_white(visit):
    white, yellow, _ = CAROM.balls
    paths = {yellow: [Vec3(1.1, 0.5), Vec3(0.0, 0.5)]}
    plan = Plan(next(iter(ShotKind)), None, StrikeMove(200.0, 2.0), None, 0)
    review = ShotReview(0.5, 0.1, False, paths, Advice(plan, 0.6, paths, None, None))
    ann = visit(f"{endings.CAROM}[state]\nplayer = 2")
    with patch.object(PlannerProcess, "review", lambda *_: answered(review)):
        ann.ask(NO_HIT, CONCEDE, TableCommand.REVIEW, TryAgain(1))
    state = ann.bar.state
    assert (state.match.cue_ball, state.match.table) == (white, CAROM)
    assert (state.match.places[white], state.match.places[yellow]) == ((1.1, 0.5), (0, 0))
    assert list(state.coach.played) == list(state.coach.advice.paths) == [white]


def test_the_review_counts_the_break_among_the_shots_and_does_not_go_over_it(visit):
    plan = Plan(next(iter(ShotKind)), None, StrikeMove(200.0, 2.0), None, 0)
    review = ShotReview(0.5, 0.1, False, {}, Advice(plan, 0.6, {}, None, None))
    ann = visit('rules = "three-cushion"')
    with patch.object(PlannerProcess, "review", lambda *_: answered(review)):
        ann.ask(NO_HIT, NO_HIT, CONCEDE, TableCommand.REVIEW)
    last = ann.bar.state.last_match
    assert (last.shots, [shot.number for shot in last.costliest]) == (1, [2])


def test_the_review_leaves_out_a_match_that_was_conceded_before_this_one(visit):
    ann = visit(endings.CAROM)
    ann.ask(NO_HIT, NO_HIT, CONCEDE)
    assert ann.bar.state.last_match.shots == 2
    while ann.bar.state.match.is_over:
        ann.bar.advance(0.25)
    ann.ask(NO_HIT, NO_HIT, CONCEDE)
    assert ann.bar.state.last_match.shots == 1  # a break is not reviewed
