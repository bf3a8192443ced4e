"""The others' figures, from their packets to the rows that are drawn."""

import heapq
import math
import random
from itertools import pairwise

import numpy as np
import pytest

from billiards_vr.bar.members import COMPUTER
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import SEVEN_FOOT
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.frames import Command
from billiards_vr.model.presence import CarriedBall
from billiards_vr.model.skeleton import SideBone
from billiards_vr.model.space import Vec3
from billiards_vr.net.crowd import Crowd
from billiards_vr.net.presence import pack
from billiards_vr.ui.figures import rows
from billiards_vr.ui.figures.keyframes import MOST_FIGURES, Keyframes
from tests.online.presences import any_presence, damaged
from tests.support.crowd import FIRST, Gathering, standing
from tests.support.player import Player


def drawn_over_a_line(
    presence_at, seconds, rate=50, loss=0.05, jitter=0.02, is_cut=lambda _: False
):
    """Each 90 Hz frame's time, less the line's mean delay, with its rows."""
    rng, crowd, keyframes, events = random.Random(3), Crowd(), Keyframes(), []
    for sent in np.arange(0, seconds, 1 / rate).tolist():
        if rng.random() > loss and not is_cut(sent):
            arrival = sent + rng.uniform(-jitter, jitter) / 2
            events.append((arrival, "packet", pack(presence_at(sent), sent + 7000)))
    events += [(t + rng.uniform(0, 0.003), "take", b"") for t in np.arange(0, seconds, 0.02)]
    events += [(t, "frame", b"") for t in np.arange(0, seconds, 1 / 90)]
    heapq.heapify(events)
    while events:
        now, kind, packet = heapq.heappop(events)
        if kind == "packet":
            crowd.hear(1, packet, now)
        elif kind == "take" and (update := crowd.take(now)):
            keyframes.add(update)
        elif kind == "frame":
            keyframes.advance(1 / 90)
            if keyframes.members:
                yield now, keyframes.rows[0]


def walking(time):
    return standing(-4.0 + time, 2.0, has_a_cue=True)


@pytest.mark.parametrize(
    ("rate", "loss", "most_behind"), [(50, 0.05, 0.1), (25, 0.05, 0.125), (10, 0.0, 0.2)]
)
def test_a_walk_is_even_through_loss_jitter_and_reordering(rate, loss, most_behind):
    frames = drawn_over_a_line(walking, 8.0, rate, loss, jitter=0.03)
    times, tips = np.array([(t, drawn[rows.CUE_TIP, 0]) for t, drawn in frames if t > 2]).T
    speeds, behind = np.diff(tips) * 90, times - 4.0 + 0.3 - tips
    assert 0.85 < speeds.min() < speeds.max() < 1.15
    assert 0.06 < behind.mean() < most_behind


def test_no_bone_swings_the_long_way_while_someone_turns_round_and_round():
    frames = drawn_over_a_line(lambda t: standing(0, 2, 3 * t, has_a_cue=True), 6.0)
    assert min(np.linalg.norm(drawn[rows.TURNS], axis=1).min() for _, drawn in frames) > 0.9


@pytest.mark.parametrize("distance", [0.6, 3.0])
def test_a_teleport_is_a_jump_and_the_feet_come_too(distance):
    frames = list(drawn_over_a_line(lambda t: standing(distance * (t > 1), 2.0), 2.0))
    for row in (rows.HEAD, 2 * SideBone.FOOT.of(0) + 1):
        assert {round(float(drawn[row, 0]) / distance, 1) for _, drawn in frames} == {0.0, 1.0}


def test_in_a_blackout_someone_stands_still_and_then_is_where_they_are():
    frames = drawn_over_a_line(walking, 6.0, is_cut=lambda time: 2 < time < 5)
    tips = {round(time, 1): float(drawn[rows.CUE_TIP, 0]) + 3.7 for time, drawn in frames}
    assert tips[2.5] == tips[4.9] == pytest.approx(2.0, abs=0.05)
    assert tips[5.5] == pytest.approx(5.45, abs=0.05)


def test_someone_whose_clock_restarts_goes_on_moving():
    crowd = Crowd()
    for tick in range(100):
        crowd.hear(1, pack(walking(tick / 50), tick / 50 + 900 * (tick < 50)), tick / 50)
        crowd.take(tick / 50)
    assert crowd.heads[1].x == pytest.approx(-2.0, abs=0.1)


@pytest.mark.parametrize("farthest", [0.7, 7.9])
def test_no_packet_stretches_a_figure_across_the_room(farthest):
    rng, crowd, seen = random.Random(4), Crowd(), 0
    crowd.set_table(SEVEN_FOOT)
    joints = [2 * b.of(side) + 1 for b in (SideBone.HAND, SideBone.FOOT) for side in (0, 1)]
    for tick in range(1200):
        time = tick / 50 + rng.choice([0, 0, 0, 1e-9, -0.02, rng.uniform(-2, 2)])
        packet = pack(any_presence(rng, farthest), time)
        crowd.hear(1, damaged(packet, rng) if rng.random() < 0.3 else packet, tick / 50)
        if update := crowd.take(tick / 50):
            drawn, seen = np.frombuffer(update.rows, np.float32).reshape(-1, 4), seen + 1
            assert np.isfinite(drawn).all()
            assert np.linalg.norm(drawn[joints, :3] - drawn[rows.HEAD, :3], axis=1).max() < 2.6
    assert seen > 500


def test_only_those_who_are_kept_are_heard_and_never_more_than_there_is_room_for():
    crowd, packet = Crowd(), pack(standing(0, 2), 0.0)
    for number in range(-1, 20):
        crowd.hear(number, packet, 0.0)
    assert len(crowd.heads) == MOST_FIGURES
    crowd.keep_only([COMPUTER.number, 1, 2])
    crowd.hear(3, packet, 0.0)
    assert [member.number for member in crowd.take(0.0).members] == [COMPUTER.number, 1, 2]
    crowd = Crowd()
    assert crowd.take(0.0) is None


def test_someone_who_is_still_costs_only_their_blinks():
    crowd, updates = Crowd(), []
    for tick in range(700):
        crowd.hear(1, pack(standing(0, 2), tick / 50), tick / 50)
        updates.append(crowd.take(tick / 50))
    assert 0 < sum(map(bool, updates[200:])) < 25


@pytest.fixture
def gathering():
    gathering = Gathering(Player("[balls]\ncue = [0, 0]\n3 = [0.5, 0.2]"))
    gathering.presences[FIRST] = standing(2.0, 1.5)
    return gathering.wait(0.5)


def guest_in(gathering):
    [guest] = gathering.people.state.crowd.guests
    return guest


def test_a_guest_has_the_name_and_the_look_that_the_room_gave_them(gathering):
    own, ann, *_ = gathering.link.guests
    gathering.link.guests = own, ann._replace(look=FigureLook.SKIPPER, is_away=True)
    guest = guest_in(gathering.wait(0.1))
    assert (guest.name, guest.look, guest.is_away) == ("Ann", FigureLook.SKIPPER, True)
    gathering.link.guests = (own,)
    assert guest_in(gathering.wait(0.1)) is None
    gathering.people.forget_everyone()
    assert (gathering.people.state.crowd, gathering.people.carried) == (None, {})


@pytest.mark.parametrize(("opponent", "is_drawn"), [('opponent = "casual"', True), ("", False)])
def test_the_computer_is_drawn_only_in_a_game_against_it(opponent, is_drawn):
    gathering = Gathering(Player(f'rules = "eight-ball"\n{opponent}'))
    gathering.presences[COMPUTER.number] = standing(2.0, 1.5)
    assert bool(guest_in(gathering.wait(0.2))) == is_drawn
    assert gathering.people.state.figures == ()


def test_someone_fades_out_in_the_players_place_and_fades_in_after_a_teleport(gathering):
    assert guest_in(gathering).opacity == 1
    gathering.presences[FIRST] = standing(*gathering.player.game.player.head.position.plan)
    assert guest_in(gathering.wait(0.5)).opacity == 0
    gathering.presences[FIRST] = standing(-2.0, 1.5)
    opacities = [crowd.guests[0].opacity for crowd in gathering.frames(0.5)]
    assert opacities[-1] == 1
    assert all(0 <= after - before < 0.1 for before, after in pairwise(opacities))


def test_someone_fades_out_of_the_line_of_aim(gathering):
    gathering.player.key(Command.CUE)
    eye = gathering.wait(1.0).player.game.player.camera.eye.position
    gathering.presences[FIRST] = standing(*(eye * 0.2).plan)
    assert guest_in(gathering.wait(0.5)).opacity == 0


@pytest.mark.parametrize(
    ("place", "opacity"), [((0.7, -1.1), 0), ((0.7, 1.1), 1), ((2.0, -1.1), 1)]
)
def test_someone_fades_from_between_the_watching_camera_and_the_table(place, opacity):
    gathering = Gathering(player := Player("[balls]\ncue = [0, -0.4]\n1 = [0, 0.2]"))
    gathering.presences[FIRST] = standing(*place)
    player.key(Command.CUE)
    assert guest_in(gathering.wait(0.6)).opacity == 1
    player.key(Command.SHOOT)
    assert guest_in(gathering.wait(0.8)).opacity == opacity


def test_a_phrase_is_shown_for_some_seconds_and_the_muted_do_not_talk(gathering):
    people = gathering.people
    people.say(FIRST, "Good shot")
    people.talking = frozenset({FIRST})
    guest = guest_in(gathering.wait(4.0))
    assert (guest.phrase, guest.is_talking, guest.is_muted) == ("Good shot", True, False)
    people.muted = frozenset({FIRST})
    guest = guest_in(gathering.wait(1.5))
    assert (guest.phrase, guest.is_talking, guest.is_muted) == ("", False, True)


def test_a_carried_ball_starts_in_the_hand_and_moves_evenly(gathering):
    def carrying(time):
        ball = CarriedBall(Ball(3), Vec3(time, 0.5, 0.2))
        return standing(2.0, 1.5)._replace(carried=(ball,))

    gathering.presences[FIRST] = carrying
    held = [gathering.people.carried.get(FIRST) for _ in gathering.frames(1.0)]
    places = [ball.at for [ball] in filter(None, held)]
    assert len(places) > 80
    assert all(math.dist(place[1:], (0.5, 0.2)) < 0.001 for place in places)
    assert np.diff([place.x for place in places[15:]]) == pytest.approx(1 / 90, rel=0.15)
    gathering.presences[FIRST] = standing(2.0, 1.5)
    assert gathering.wait(0.2).people.carried == {}
    assert held[-1][0].ball == "3"
