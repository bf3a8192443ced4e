"""When the computer's figure is there, how it keeps out of the way, and how it takes a result."""

import math
import random
from itertools import pairwise

import pytest

from billiards_vr.bar.figure import floor
from billiards_vr.bar.figure.reactions import Reaction, reaction_to
from billiards_vr.bar.figure.walk import Walk
from billiards_vr.bar.requests import NewGame, StandAt
from billiards_vr.model import polygons
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.figures import Mood
from billiards_vr.model.frames import Command
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import Level
from billiards_vr.model.rails import backed_off, gap_to
from billiards_vr.model.refusals import Cause
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.turns import Turn
from billiards_vr.storage.layout import bar_layout
from tests.figures.turns import figure_of, its_turn, watch
from tests.support.player import Player

MY_BREAK = 'rules = "eight-ball"\nopponent = "casual"'


def hips(player):
    return figure_of(player).physique.spine.pelvis.position.plan


def test_it_is_there_only_in_a_game_against_it_and_each_level_has_its_own_look():
    player, looks = Player('rules = "eight-ball"'), []
    for opponent in (None, *Level, None):
        player.game.player.ask(NewGame("nine-ball", "8ft", opponent=opponent))
        player.frame()
        looks.append(tuple(figure.look for figure in player.game.state.people.figures))
    assert (looks[0], looks[-1], len(set(looks))) == ((), (), 1 + len(Level))


def test_while_it_waits_it_stands_on_its_cue_and_costs_nothing():
    player = Player(MY_BREAK)
    player.wait(4.0)
    state, cue = player.game.state, figure_of(player).cue
    assert (cue.position - cue.forward * 1.461).z == pytest.approx(
        state.bar.layout.room.floor, abs=0.01
    )
    player.wait(1.0)
    assert player.game.state.people is state.people
    assert player.game.state.bar is state.bar


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_it_waits_clear_of_the_furniture_the_player_and_their_view_of_the_table(table):
    layout, rng = bar_layout(table), random.Random(1)
    for _ in range(150):
        person, start = ((rng.uniform(-3, 3.5), rng.uniform(-3.4, 2.2)) for _ in range(2))
        place = floor.waiting_place(layout, start, [person])
        assert not floor.is_in_the_way(layout, place, [person])
        assert math.dist(place, person) >= 1.0
        assert min(polygons.distance(thing.footprint, place) for thing in layout.furniture) > 0.3


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_it_walks_round_the_table_the_furniture_and_a_person(table):
    layout, rng = bar_layout(table), random.Random(2)
    standing = [thing for thing in layout.furniture if thing.kind is not FurnitureKind.LAMP]
    for _ in range(25):
        start, end, person = (
            backed_off(table, (rng.uniform(-2.5, 2.5), rng.uniform(-1.9, 1.9)), 0.16)
            for _ in range(3)
        )
        walk, places = Walk(start, 0.0), []
        walk.set_off(floor.way_between(table, start, end, [person]), 1.0)
        while not walk.is_over:
            walk.advance(0.05)
            places.append(walk.place)
            assert len(places) < 200
        assert places[-1] == end
        assert max(math.dist(*step) for step in pairwise(places)) < 0.1
        assert min(gap_to(table, place) for place in places) > 0.1
        assert min(polygons.distance(t.footprint, p) for t in standing for p in places[::4]) > 0.25
        if min(math.dist(person, start), math.dist(person, end)) > 0.95:
            assert min(math.dist(person, place) for place in places) > 0.55


def test_it_makes_room_for_a_player_who_walks_up_to_it():
    player = Player(MY_BREAK, frame_rate=30)
    player.frame()
    was = hips(player)
    player.game.player.walker.jump((was[0], was[1] - 0.8))
    player.wait(4.0)
    assert math.dist(hips(player), player.place) > 1.0
    assert figure_of(player).opacity == 1


def test_a_player_who_stands_in_its_stance_is_not_stood_in_and_still_sees_the_stroke():
    player = its_turn(StrikeMove(0, 1.0, elevation=8), cue=(-1.1, 0.0))
    player.game.player.walker.jump((-2.0, 0.0))
    nearest = math.inf
    for figure in watch(player, after=0):
        spine = figure.physique.spine
        gap = min(math.dist(j.position.plan, player.place) for j in (spine.pelvis, spine.head))
        nearest = min(nearest, gap)
        assert gap > 0.25 or figure.opacity == 0
    assert nearest < 0.25
    assert player.game.state.bar.computer.cue


def test_it_leaves_the_table_after_its_turn_and_is_never_seen_before_the_aiming_camera():
    player = its_turn(StrikeMove(90, 0.3, elevation=3), cue=(-1.0, -0.3))
    player.key(Command.CUE)
    list(watch(player, after=0))
    player.wait_until(lambda: not player.game.player.link.is_waiting)
    player.wait(0.25)
    for _ in range(120):
        player.frame(mouse=(150.0, 0.0))
        eye, ball = player.game.state.viewpoint.eye.position.plan, player.ball("cue").plan
        from_the_sight = math.dist(
            hips(player), polygons.nearest_on_outline((eye, ball), hips(player))
        )
        assert from_the_sight > 0.3 or figure_of(player).opacity == 0
    assert gap_to(player.game.match.state.table, hips(player)) > 0.7


@pytest.mark.parametrize(("watched_along", "opacity"), [(90, 0), (270, 1), (0, 1)])
def test_it_fades_only_between_the_watching_camera_and_the_table(watched_along, opacity):
    player = its_turn(StrikeMove(90, 1.0, elevation=5), cue=(0.5, -0.4))
    player.key(Command.CUE)
    player.game.player.cue.desk.aim = watched_along
    *_, figure = watch(player, after=0)
    assert math.dist(hips(player), player.game.state.viewpoint.eye.position.plan) > 0.5
    assert figure.opacity == opacity
    assert player.game.state.bar.computer.cue
    player.key(Command.OVERHEAD)
    player.wait(0.3)
    assert figure_of(player).opacity == 1


def test_its_face_falls_at_its_own_foul_and_recovers():
    player = its_turn(StrikeMove(270, 0.3, elevation=3), cue=(0.5, 0.0))
    moods = [figure.mood for figure in watch(player, after=6.5)]
    changes = [now for was, now in pairwise(moods) if now is not was]
    assert changes == [Mood.INTENT, Mood.CALM, Mood.DISMAYED, Mood.CALM]


SUNK = (Finding(Reason.SUNK),)
SCORES_SEVEN = (*SUNK, Finding(Reason.SCORES, number=7))


@pytest.mark.parametrize(
    ("ruling", "shooter", "was_a_pot", "reaction"),
    [
        (Ruling(Turn(2), SUNK), 2, True, Reaction.SATISFIED),
        (Ruling(Turn(1)), 2, True, Reaction.DISAPPOINTED),
        (Ruling(Turn(1)), 2, False, None),
        (Ruling(Turn(1), SUNK, Offence(Foul.SCRATCH)), 2, True, Reaction.ASHAMED),
        (Ruling(Turn(2, is_won=True)), 2, True, Reaction.TRIUMPHANT),
        (Ruling(Turn(1, is_won=True)), 2, True, Reaction.ASHAMED),
        (Ruling(Turn(1), SUNK), 1, False, Reaction.APPROVING),
        (Ruling(Turn(2), (), Offence(Foul.SCRATCH)), 1, True, None),
        (Ruling(Turn(1, is_won=True)), 1, False, Reaction.SPORTING),
        (Ruling(Turn(2, is_won=True)), 1, False, None),
        (Ruling(Turn(2, run=9), SCORES_SEVEN), 2, True, None),
        (Ruling(Turn(2, run=16), SCORES_SEVEN), 2, True, Reaction.SATISFIED),
        (Ruling(Turn(1, run=10), SCORES_SEVEN), 1, False, Reaction.APPROVING),
        (Ruling(Turn(1), (Finding(Reason.CAROM, number=3),)), 2, True, Reaction.SATISFIED),
        (Ruling(Turn(3), SUNK), 3, True, Reaction.SATISFIED),
        (Ruling(Turn(3, is_won=True)), 2, True, Reaction.TRIUMPHANT),
    ],
)
def test_it_reacts_to_its_own_shots_and_never_gloats_over_a_players_miss(
    ruling, shooter, was_a_pot, reaction
):
    assert reaction_to(ruling, [2, 3], shooter, was_a_pot) is reaction


@pytest.mark.parametrize("number", [math.nan, math.inf, 1e300])
def test_standing_at_a_place_that_is_not_finite_or_is_vast_is_refused(number):
    link = Player(MY_BREAK).game.player.link
    assert link.submit(StandAt((0.0, number))).cause is Cause.BAD_VALUE
