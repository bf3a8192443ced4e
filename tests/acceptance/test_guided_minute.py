"""The first minute in a headset, by a player who does only what the sign says."""

import pytest

from billiards_vr.input.openxr.profiles import PROFILES
from billiards_vr.model.frames import ButtonNames, Command, Control
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.storage.settings.values import Skill
from billiards_vr.ui.controller_hints import controller_hints
from tests.support.nine_foot import HOLES
from tests.support.player import Player
from tests.support.seeing import covers, degrees_off_the_gaze, pictures_of, stand, words_of
from tests.support.wearer import FULL, LEFT, RIGHT, Wearer

SIMPLE = ButtonNames(trigger="Select")
OVER_A_POCKET = (*HOLES[Pocket.SIDE_RIGHT], 0.2)


def newcomer(*scene, **more):
    wearer = Wearer(*scene, **more)
    wearer.wait(2.1)
    return wearer


def step(wearer):
    wearer.wait(0.3)
    return wearer.game.state.signs.guided_step


def told(wearer):
    return words_of(step(wearer))


def is_remembered(wearer):
    return Skill.GUIDED_MINUTE in wearer.game.player.settings.learned


def sink(wearer, ball):
    wearer.grab(RIGHT, ball)
    wearer.reach(RIGHT, OVER_A_POCKET)
    wearer.wait(0.3)
    wearer.set(RIGHT, trigger=0.0)
    wearer.wait(0.7)


def play_a_stroke(wearer):
    wearer.line_up(StrikeMove(0.0, 1.0, elevation=4.0))
    wearer.set(LEFT, trigger=1.0)
    for frame in range(20):
        wearer.push(frame / 90)
    assert wearer.strokes


def press_skip(wearer, side):
    sign = step(wearer)
    [button] = [widget for widget in sign.form.widgets if widget.action]
    wearer.point_at(side, sign.mount.in_room(button.box.centre))
    state = wearer.game.state
    assert (button.words, state.signs.guided_step.lit[side]) == ("Skip", button)
    assert state.hands[side].line > 0.2
    wearer.set(side, trigger=1.0)


def test_it_teaches_moving_sinking_a_ball_and_a_stroke_and_waits_for_each():
    wearer = newcomer()
    assert told(wearer).startswith("1 of 3: Go up to the table Stick forward")
    wearer.aim_arc(RIGHT, 85, -22)
    assert "Let go" in told(wearer)
    wearer.set(RIGHT, stick=(0.0, 0.0))
    assert told(wearer).startswith("2 of 3: Sink a ball by hand Point at a ball")
    wearer.grab(RIGHT, "cue")
    assert "over a pocket" in told(wearer)
    wearer.set(RIGHT, trigger=0.0)
    assert told(wearer).startswith("2 of 3")
    sink(wearer, 3)
    assert told(wearer) == "3 of 3: Play a stroke Squeeze the grip to take the cue"
    wearer.squeeze(RIGHT)
    assert told(wearer).endswith("A: go to the cue ball")
    wearer.frame(Command.GO_TO_CUE_BALL)
    player = wearer.game.player
    hints = [
        h for s in (RIGHT, LEFT) for h in controller_hints(s, FULL, player.settings, player.cue)
    ]
    assert (told(wearer), is_remembered(wearer)) == (
        f"3 of 3: Play a stroke {hints[0].words}",
        False,
    )
    play_a_stroke(wearer)
    assert (told(wearer).startswith("Well played"), is_remembered(wearer)) == (True, True)
    wearer.frame(seconds=7.0)
    assert not step(wearer)


def test_a_simple_controller_is_led_through_the_menu():
    wearer = newcomer(names=SIMPLE)
    assert told(wearer).endswith("Menu: open the menu, and choose Move, then Teleport")
    wearer.press("Move", "Teleport")
    wearer.aim_arc(RIGHT, 85, -22)
    wearer.hands[RIGHT] = wearer.hands[RIGHT]._replace(stick=(0.0, 0.0))
    assert [picture.control for picture in pictures_of(step(wearer))] == [Control.TRIGGER]
    wearer.set(RIGHT, trigger=1.0)
    wearer.set(RIGHT, trigger=0.0)
    sink(wearer, 3)
    assert told(wearer).endswith("choose Take up the cue")
    wearer.press("Take up the cue")
    stand(wearer, (1.0, -1.5), 0.9, 90, 0)
    assert told(wearer).endswith("choose Move, then Go to the cue ball")


def test_the_first_view_is_left_alone_and_then_the_step_is_clear_of_the_table_and_scoreboard():
    wearer = Wearer()
    wearer.wait(1.5)
    assert not any(wearer.game.state.signs)
    wearer.wait(0.6)
    sign, state = step(wearer), wearer.game.state
    board = state.bar.layout.the(FurnitureKind.SCOREBOARD)
    face = [Vec3(0.08, y / 4, z / 4) for y in range(-4, 5) for z in range(6) if z < 5] + [
        Vec3(0.08, y / 4, board.size[2]) for y in range(-4, 5)
    ]
    cloth = [Vec3(x / 4, y / 4) for x in range(-5, 6) for y in range(-2, 3)]
    assert not covers(
        sign, state.head, [*(board.pose.place(Pose(p)).position for p in face), *cloth]
    )
    assert (degrees_off_the_gaze(sign, state.head) < 20, sum(map(bool, state.signs))) == (True, 1)


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_any_one_controller_is_shown_its_own_buttons_and_can_skip(profile, side):
    wearer = Wearer(names=PROFILES[profile].names[side])
    wearer.lost = {1 - side}
    wearer.wait(2.1)
    assert [picture.is_left for picture in pictures_of(step(wearer))] == [side == LEFT]
    press_skip(wearer, side)
    assert (step(wearer), is_remembered(wearer)) == (None, True)


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_it_is_skipped_with_the_cue_up_and_that_pull_does_nothing_else(side):
    wearer = newcomer()
    wearer.squeeze(RIGHT)
    wearer.frame(Command.GO_TO_CUE_BALL)
    press_skip(wearer, side)
    assert (step(wearer), wearer.game.player.cue.held.is_locked) == (None, False)


def test_a_player_who_takes_the_cue_too_soon_is_told_to_put_it_down():
    wearer = newcomer()
    wearer.squeeze(LEFT)
    wearer.frame(Command.GO_TO_CUE_BALL)
    assert told(wearer) == "2 of 3: Sink a ball by hand Grip: put the cue down"
    assert [picture.is_left for picture in pictures_of(step(wearer))] == [True]


def test_a_ball_that_the_cue_sinks_is_not_one_sunk_by_hand():
    wearer = newcomer("[balls]\ncue = [0, -0.3]\n3 = [0, -0.55]\n4 = [0.5, 0]\n9 = [0.8, 0]")
    wearer.grab(RIGHT, 3)
    wearer.set(RIGHT, trigger=0.0)
    wearer.wait(1.0)
    wearer.squeeze(RIGHT)
    wearer.frame(Command.GO_TO_CUE_BALL)
    wearer.line_up(StrikeMove(-90.0, 1.0, elevation=4.0))
    wearer.set(LEFT, trigger=1.0)
    for frame in range(20):
        wearer.push(frame / 90)
    wearer.wait(1.0)
    assert "3" not in wearer.game.match.state.in_play
    assert told(wearer).startswith("2 of 3")


@pytest.mark.parametrize(
    ("learned", "first"),
    [
        (("grab", "stroke"), ""),
        (("guided-minute",), ""),
        (("teleport",), "2 of 3"),
        (("walk", "grab"), "3 of 3"),
        (("menu", "turn"), "1 of 3"),
    ],
)
def test_nobody_is_taught_what_their_settings_say_that_they_know(learned, first):
    assert told(newcomer(learned=[*learned]))[:6] == first


@pytest.mark.parametrize("learned", [("guided-minute",), ("grab", "stroke")])
def test_showing_the_hints_again_repeats_it(learned):
    wearer = newcomer(learned=[*learned])
    wearer.press("Settings", "Headset settings", "Show the button hints again")
    wearer.frame(Command.MENU)
    wearer.wait(2.0)
    assert told(wearer).startswith("1 of 3")


@pytest.mark.parametrize(
    "scene", ['rules = "eight-ball"', 'rules = "nine-ball"', "[[moves]]\nwait = 30"]
)
def test_it_keeps_out_of_a_match_and_of_a_scene_that_plays_itself(scene):
    wearer = newcomer(scene)
    assert (step(wearer), is_remembered(wearer)) == (None, False)


def test_it_waits_through_a_drill_and_goes_on_in_the_next_free_game():
    wearer = newcomer()
    wearer.press("Drills")
    wearer.press(next(cell.words for cell, _ in wearer.game.menu.panel.cells() if cell.action))
    assert (bool(wearer.game.state.bar.drill), step(wearer)) == (True, None)
    wearer.press("New game", "House rules")
    assert told(wearer).startswith("1 of 3")


def test_it_waits_for_the_next_rack_when_a_newcomer_sinks_the_eight():
    wearer = newcomer()
    sink(wearer, 8)
    assert not step(wearer)
    wearer.wait(10.0)
    wearer.frame(Command.GO_TO_CUE_BALL)
    assert told(wearer).startswith("3 of 3")


def test_there_is_none_at_a_desk():
    player = Player()
    player.wait(2.5)
    assert (any(player.game.state.signs), player.game.player.settings.learned) == (False, ())
