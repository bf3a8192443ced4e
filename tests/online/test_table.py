"""Every guest ends with the room's table, whatever was played and whenever they came."""

import math
import random
import time
from dataclasses import replace

import pytest

from billiards_vr.bar.messages import DrillTried, Ruled
from billiards_vr.bar.requests import (
    AddOrRemove,
    Bring,
    Hold,
    NewGame,
    Pause,
    StartDrill,
    TableCommand,
)
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import Choice, ChooseMove, DropMove, PickMove, PlaceMove, StrikeMove
from billiards_vr.model.options import FirstBreak
from billiards_vr.model.players import Level
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.refusals import Cause
from billiards_vr.model.space import Vec3
from billiards_vr.net.messages import Ask
from billiards_vr.storage.scenes.reading import parse_scene
from tests.online.games import BREAK, CUE, EIGHT_BALL, LAST_BALL, THE_POT, THREE
from tests.support.arcade import DeskPlayer
from tests.support.nine_foot import HOLES


def places(caller):
    return {ball: pose.position for ball, pose in caller.state.balls.items()}


def test_the_shooter_sees_their_shot_in_the_next_frame_and_the_others_a_little_later(house):
    room = house(EIGHT_BALL)
    ann, bob = room.gather("Ann", "Bob")
    before = places(ann)
    assert ann.bar.submit(BREAK) is None
    room.step()
    assert (places(ann)[CUE].x > before[CUE].x + 0.05, places(bob)) == (True, before)
    room.run(0.3)
    assert places(bob)[CUE] != before[CUE]


def test_a_break_runs_alike_everywhere_so_no_ball_jumps_when_the_room_rules(house):
    room = house(EIGHT_BALL)
    ann, bob = room.gather("Ann", "Bob")
    ann.bar.submit(BREAK)
    last_seen = {}
    while not all(any(isinstance(m, Ruled) for m in one.messages) for one in (ann, bob)):
        for one in (ann, bob):
            if one.state.match.is_judging:
                last_seen[one] = dict(one.state.match.places)
        room.step()
    room.assert_agreed()
    for seen in (last_seen[ann], last_seen[bob]):
        assert all(math.dist(at, room.state.match.places[b]) < 1e-3 for b, at in seen.items())


def test_the_shooter_has_no_verdict_until_the_room_gives_it(house):
    room = house(LAST_BALL, delay=0.4)
    ann, _ = room.gather("Ann", "Bob")
    ann.bar.submit(THE_POT)
    while not ann.bar.table.match.world.at_rest:
        room.step()
    assert (ann.state.match.is_judging, ann.state.match.turn.is_won) == (True, False)
    assert ann.bar.submit(THE_POT).cause is Cause.BALLS_MOVING
    room.settle()
    assert ann.state.match.turn.is_won


@pytest.mark.parametrize("odd_one", [0, 1], ids=["the shooter", "a watcher"])
def test_a_guest_whose_physics_differs_is_corrected(house, odd_one):
    room = house(EIGHT_BALL)
    callers = room.gather("Ann", "Bob")
    mirror = callers[odd_one].bar.table.match
    mirror.world.parameters = replace(mirror.world.parameters, rolling_friction=0.03)
    mirror.adopt_the_balls(mirror.copy_the_balls())
    callers[0].bar.submit(BREAK)
    room.run(1)
    while not mirror.world.at_rest:
        room.step()
    own = dict(mirror.state.places)
    room.settle()
    true = room.state.match.places
    assert max(math.dist(at, true[ball]) for ball, at in own.items() if ball in true) > 0.05
    room.assert_agreed()


def test_someone_who_joins_in_mid_shot_sees_the_balls_roll_to_where_they_stop(house):
    room = house(EIGHT_BALL)
    ann, _ = room.gather("Ann", "Bob")
    ann.bar.submit(BREAK)
    room.run(1.2)
    cat = room.call("Cat")
    assert cat.state.match.is_judging
    while cat.state.match.is_judging:
        seen = dict(cat.state.match.places)
        room.step()
    assert all(math.dist(at, room.state.match.places[ball]) < 0.005 for ball, at in seen.items())
    room.settle()
    room.assert_agreed()


def test_a_shot_that_was_lost_with_the_link_is_taken_back(house):
    room = house(EIGHT_BALL)
    ann, _ = room.gather("Ann", "Bob")
    ann.bar.submit(BREAK)
    ann.drop()
    room.run(1)
    assert ann.bar.submit(TableCommand.ASK_THE_COACH)
    ann.come_back()
    room.settle()
    room.assert_agreed()
    assert ann.state.match.turn.is_break
    assert ann.ask(BREAK) is None


def test_of_two_who_reach_for_one_ball_the_first_keeps_it_and_the_other_is_told(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    assert [one.bar.submit(PickMove(THREE)) for one in (ann, bob)] == [None, None]
    assert [one.state.holders[THREE] for one in (ann, bob)] == [ann.member, bob.member]
    room.settle()
    room.assert_agreed()
    assert dict(room.state.holders) == {THREE: ann.member}
    assert bob.messages[-1].cause is Cause.HELD_BY_ANOTHER
    assert ann.bar.submit(Hold(THREE, Vec3(0.1, 0.2, 0.3))) is None
    assert ann.state.balls[THREE].position == (0.1, 0.2, 0.3)


def test_a_ball_goes_back_when_its_holders_link_drops(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(PickMove(THREE))
    ann.drop()
    room.settle()
    room.assert_agreed(bob)
    assert THREE in bob.state.match.places


@pytest.mark.parametrize("seed", range(6))
def test_a_free_for_all_ends_with_one_table(house, seed):
    rng = random.Random(seed)
    room = house(rng.choice(["", 'rules = "practice"']), delay=rng.choice([0.02, 0.08, 0.2]))
    callers = room.gather("Ann", "Bob", "Cat")
    made = 0
    for _ in range(70):
        one, ball = rng.choice(callers), Ball(rng.choice(["cue", 1, 2, 3, 9, 10]))
        own = [ball for ball, holder in one.state.holders.items() if holder == one.member]
        over = HOLES[rng.choice(list(Pocket))] if rng.random() < 0.2 else (rng.uniform(-1, 1), 0.3)
        thrown = Vec3(rng.uniform(-2, 2), rng.uniform(-2, 2)) * (rng.random() < 0.5)
        request = rng.choices(
            [
                PickMove(ball),
                StrikeMove(rng.uniform(0, 360), 2),
                TableCommand.UNDO,
                AddOrRemove(THREE),
            ],
            [10, 3, 1, 1],
        )[0]
        made += not one.bar.submit(DropMove(own[0], Vec3(*over, 0.1), thrown) if own else request)
        if rng.random() < 0.03:
            one.drop()
            one.come_back()
        room.run(rng.choice([0, 0, 0.02, 0.1, 0.4]))
    room.settle()
    assert made > 35
    room.assert_agreed()


def test_a_move_out_of_turn_a_stale_one_and_a_repeated_one_change_nothing(house):
    room = house(EIGHT_BALL)
    ann, bob = room.gather("Ann", "Bob")
    game, ruling = room.state.games_started, room.state.match.ruling_number
    bob.send(Ask(1, game, ruling, BREAK))
    ann.send(Ask(1, game, ruling - 1, BREAK))
    ann.send(Ask(2, game + 1, ruling, BREAK))
    ann.send(Ask(3, game, ruling, PlaceMove((-0.8, 0.1))))
    ann.send(Ask(3, game, ruling, PlaceMove((-0.9, 0.2))))
    ann.send(Ask(4, game, ruling, replace(BREAK, speed=1000.0)))
    room.settle()
    causes = [[m.cause for m in one.messages if hasattr(m, "cause")] for one in (ann, bob)]
    assert causes == [[Cause.OUT_OF_DATE, Cause.BAD_VALUE], [Cause.NOT_YOUR_TURN]]
    assert (room.state.match.places[CUE], room.state.match.turn.is_break) == ((-0.8, 0.1), True)
    room.assert_agreed()


def test_a_menu_pauses_nobody(house):
    room = house(EIGHT_BALL)
    ann, bob = room.gather("Ann", "Bob")
    ann.bar.submit(BREAK)
    for one in (ann, bob):
        one.bar.submit(Pause(table=True, screens=True))
    room.settle()
    assert not bob.state.match.turn.is_break


def test_a_new_game_on_another_table_reaches_everyone(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    bob.bar.submit(BREAK)
    assert ann.ask(NewGame("ten-ball", "7ft")) is None
    room.settle()
    room.assert_agreed()
    assert (bob.state.match.table.name, bob.state.match.scene.names) == ("7ft", ("Ann", "Bob"))


def test_the_next_rack_comes_when_the_rooms_countdown_ends(house):
    room = house(f"race = 2\n{LAST_BALL}")
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(THE_POT)
    room.settle()
    assert bob.state.match.countdown == pytest.approx(room.state.match.countdown, abs=0.3)
    room.run(10)
    room.assert_agreed()
    assert (len(bob.state.match.in_play), bob.state.match.turn.racks) == (9, (1, 0))


def test_everyone_sees_a_match_lost_by_three_fouls(house):
    room = house(f"{LAST_BALL}\n[state]\nfouls = [2, 0]")
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(StrikeMove(270.0, 0.2))
    room.settle()
    assert (bob.state.last_match.end.turn.player, bob.state.last_match.end.turn.fouls) == (
        2,
        (3, 0),
    )
    room.assert_agreed()


@pytest.mark.parametrize("first_break", [FirstBreak.PLAYER_ONE, FirstBreak.LAG])
def test_someone_may_concede_with_the_ball_in_their_hand_and_go(house, first_break):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    game = NewGame("nine-ball", "9ft", first_break=first_break)
    assert [ann.ask(each) for each in (game, PickMove(CUE), ChooseMove(Choice.CONCEDE))] == [
        None
    ] * 3
    ann.drop()
    room.settle()
    assert (bob.state.last_match.end.turn.player, bob.state.holders) == (2, {})
    room.assert_agreed(bob)


@pytest.mark.parametrize("is_brought", [False, True])
def test_a_seed_may_be_of_any_size(house, is_brought):
    scene = parse_scene(f"seed = {-(10**30)}\n{LAST_BALL}", "test")
    room = house("" if is_brought else scene)
    ann, bob = room.gather("Ann", "Bob")
    assert not (is_brought and ann.ask(Bring(scene)))
    ann.ask(THE_POT)
    room.settle()
    assert bob.bar.rack.end.player == 1


@pytest.mark.parametrize("state", [f"idle_turns = {10**30}", "lag_to_beat = 1e30"])
def test_a_game_that_could_not_be_passed_on_is_refused(house, state):
    room = house()
    ann, _ = room.gather("Ann", "Bob")
    refusal = ann.ask(Bring(parse_scene(f"{LAST_BALL}\n[state]\n{state}", "test")))
    assert refusal.cause is Cause.BAD_VALUE
    room.assert_agreed()


def test_everyone_watches_a_drill(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(StartDrill(0))
    ann.ask(replace(ann.state.drill.stroke, speed=0.1))
    room.run(4)
    [tried] = [message for message in bob.messages if isinstance(message, DrillTried)]
    assert (tried.player, type(tried.shortfall).__name__) == ("Ann", "WrongPocket")
    room.settle()
    room.assert_agreed()


def wait_for(room, is_done):
    """The room's planner thinks in real time."""
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline
        room.step()
        time.sleep(0.002)


def test_the_computer_plays_and_its_figure_is_sent(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(NewGame("nine-ball", "9ft", opponent=Level.BEGINNER))
    ann.ask(StrikeMove(180.0, 0.3))
    wait_for(room, lambda: len(room.room.bar.table.match.shots) == 2)
    room.run(0.6)
    assert bob.state.match.ruling == room.state.match.ruling
    assert bob.state.match.scene.names == ("Ann", "Beginner")
    assert len(bob.line.datagrams) > 100


def test_only_the_asker_is_sent_the_coachs_advice_and_everyone_the_review(house):
    room = house(LAST_BALL)
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(TableCommand.ASK_THE_COACH)
    wait_for(room, lambda: ann.state.coach.advice)
    assert (ann.state.coach, any(bob.state.coach)) == (room.state.coach, False)
    ann.ask(StrikeMove(270.0, 0.2))
    room.settle()
    bob.ask(PlaceMove((0.0, 0.25)))
    bob.ask(THE_POT)
    room.settle()
    end = ann.state.last_match.end
    ann.ask(TableCommand.REVIEW)
    wait_for(room, lambda: ann.state.last_match.costliest)
    assert ann.state.last_match[1:] == room.state.last_match[1:]
    assert ann.state.last_match.end is end


def test_the_coach_turns_to_whoever_asked_last(house):
    room = house('rules = "practice"\n[balls]\ncue = [0, 0.25]\n9 = [0, 0.45]')
    ann, bob = room.gather("Ann", "Bob")
    for one in (ann, bob):
        one.ask(TableCommand.ASK_THE_COACH)
    assert (any(ann.state.coach), any(bob.state.coach)) == (False, True)


def test_a_desk_player_sinks_a_ball_by_hand_and_shoots_while_another_watches(house):
    room = house()
    one, bob = room.gather("Ann", "Bob")
    ann = DeskPlayer(game=one.sit_down())
    ann.frame()
    ann.walk_to_the_table()
    ann.look_at(ann.ball(1))
    ann.trigger = 1.0
    ann.wait(0.3)
    assert bob.state.holders == {Ball(1): one.member}
    ann.carry_to(Vec3(*HOLES[Pocket("side-left")]))
    ann.let_go()
    room.settle()
    assert Ball(1) not in bob.state.match.in_play
    ann.frame(commands={Command.CUE})
    ann.wait(1)
    before = places(bob)
    ann.frame(commands={Command.SHOOT})
    room.settle()
    assert places(bob) != before
    room.assert_agreed()
