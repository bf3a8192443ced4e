"""Ann, at a desk, and Bob, in a headset, share one bar through their input frames alone."""

import math
import random

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from tests.support.arcade import DeskPlayer, HeadsetPlayer
from tests.support.game import Company
from tests.support.matches import SOLIDS
from tests.support.nine_foot import HOLES
from tests.support.wearer import LEFT, RIGHT

THREE, ELEVEN = Ball(3), Ball(11)
HOUSE = "[balls]\ncue = [-0.8, 0]\n3 = [0, -0.4]\n5 = [0.3, 0.2]\n11 = [0.4, -0.4]\n8 = [0.9, 0]"


def meet(scene=HOUSE):
    company = Company(scene)
    ann, bob = DeskPlayer(game=company.join("Ann")), HeadsetPlayer(game=company.join("Bob"))
    ann.frame()
    return company, ann, bob


def holders(company):
    return {ball: member.name for ball, member in company.bar.state.holders.items()}


def stroke(wearer, strike):
    wearer.line_up(strike, gap=0.15)
    wearer.set(LEFT, trigger=1.0)
    for frame in range(30):
        wearer.push(0.15 * (1 - math.cos(min(math.pi, frame / 90 * strike.speed / 0.15))))
    wearer.set(LEFT, trigger=0.0)


def test_each_walks_alone():
    _, ann, bob = meet()
    anns, bobs = ann.place, bob.place
    ann.walk_toward((0.0, -1.0), 0.5)
    assert (math.dist(ann.place, anns) > 0.5, bob.place) == (True, bobs)
    anns = ann.place
    bob.aim_arc(RIGHT, heading=90, pitch=-30)
    bob.set(RIGHT, stick=(0.0, 0.0))
    bob.wait(0.5)
    assert (math.dist(bob.place, bobs) > 0.3, ann.place) == (True, anns)


def test_of_two_who_reach_for_a_ball_in_one_frame_one_gets_it_and_the_other_is_told():
    company, ann, bob = meet()
    ann.walk_to_the_table().look_at(ann.ball(3))
    bob.reach(RIGHT, bob.ball(3) + Vec3(z=0.04))
    assert ann.game.player.glowing == bob.game.player.glowing == {THREE}
    with company.in_one_frame():
        ann.trigger = 1.0
        ann.frame()
        bob.set(RIGHT, trigger=1.0)
    [winner] = holders(company).values()
    has, lacks = (ann, bob) if winner == "Ann" else (bob, ann)
    carried = [
        [hand.carry.ball for hand in p.game.player.hands if hand.carry] for p in (has, lacks)
    ]
    assert carried == [[THREE], []]
    assert (has.game.notice, lacks.game.notice) == ("", "Someone else is holding the 3.")


def test_each_carries_a_ball_that_the_other_sees_and_both_pots_count():
    company, ann, bob = meet()
    ann.walk_to_the_table().grab(3)
    bob.grab(RIGHT, 11)
    assert holders(company) == {THREE: "Ann", ELEVEN: "Bob"}
    ann.carry_to((*HOLES[Pocket.SIDE_LEFT], 0.0))
    bob.reach(RIGHT, Vec3(*HOLES[Pocket.FOOT_RIGHT], 0.1))
    bob.wait(0.4)
    assert bob.ball(3) == pytest.approx(ann.ball(3))
    assert math.dist(ann.ball(11).plan, HOLES[Pocket.FOOT_RIGHT]) < 0.03
    ann.let_go()
    bob.set(RIGHT, trigger=0.0)
    bob.wait(0.6)
    assert company.bar.state.match.in_play == {Ball(5), Ball(8)}
    assert ann.game.state.board == bob.game.state.board


def test_a_ball_goes_back_when_its_holder_leaves():
    company, ann, bob = meet()
    bob.grab(RIGHT, 11)
    bob.reach(RIGHT, Vec3(0.0, -1.5, 0.4))
    company.leave(bob.game)
    ann.wait(1.5)
    assert math.dist(ann.ball(11).plan, (0.4, -0.4)) < 0.001
    ann.walk_to_the_table().grab(11)
    assert holders(company) == {ELEVEN: "Ann"}


def test_they_take_turns_at_eight_ball():
    company, ann, bob = meet(SOLIDS)
    shots = company.bar.table.match.shots
    ann.key(Command.CUE)
    ann.frame(tip=(0, -3))
    ann.shoot()
    assert ann.game.notice == bob.game.notice == "The 3 went down. Ann is on the 8."

    bob.squeeze(RIGHT)
    stroke(bob, StrikeMove(aim=-100.0, speed=1.0, elevation=25.0))
    assert (len(shots), company.bar.state.match.is_at_rest) == (1, True)

    ann.frame(mouse=(400.0, 0.0))
    ann.shoot()
    assert company.bar.state.match.turn.player == 2
    ann.key(Command.SHOOT)
    assert (len(shots), ann.game.notice) == (2, "Wait for your turn.")

    stroke(bob, StrikeMove(aim=-100.0, speed=1.0, elevation=25.0))
    ann.wait_for_rest()
    sides = [(shot.player, shot.position.turn.player) for shot in shots]
    assert sides == [("Ann", 1), ("Ann", 1), ("Bob", 2)]
    assert [member.name for member in company.bar.state.seating.sides] == ["Ann", "Bob"]


def test_one_persons_menu_stops_nothing_and_everyones_does():
    company, ann, bob = meet()
    ann.key(Command.CUE)
    ann.key(Command.SHOOT)
    ann.key(Command.MENU)
    before = bob.ball("cue")
    bob.wait(0.1)
    assert (bob.ball("cue") != before, bob.game.menu.page) == (True, None)
    bob.frame(Command.MENU)
    before = bob.ball("cue")
    bob.wait(0.5)
    assert (bob.ball("cue"), company.bar.state.match.is_at_rest) == (before, False)


def test_one_bowls_while_the_other_plays_go_fish_and_then_they_share_a_screen():
    company, ann, bob = meet("seed = 3")
    ann.start("go_fish", "person", "computer")
    bob.start("bowling", "person", "person")
    bowling, go_fish = company.bar.screens.bowling, company.bar.screens.go_fish
    assert (ann.screen, bob.screen) == (go_fish, bowling)

    bob.swing(Vec3(3.5, 0.0, 0.0))
    ann.watch()
    view = go_fish.game.view(0)
    ann.ask(random.Random(0).choice(view.ranks), 1)
    assert len(go_fish.game.view(0).responses) > len(view.responses)
    bob.watch()
    if bowling.game.match.up == 0:
        bob.swing(Vec3(3.5, 0.0, 0.0))
        bob.watch()

    ann.step_up("bowling").tap("Bowl")
    ann.watch()
    assert all(game.frames[0].deliveries for game in bowling.game.match.games)
    attendants = [[member.name for member in s.attendants] for s in company.bar.state.screens]
    assert attendants == [["Bob", "Ann"], []]
