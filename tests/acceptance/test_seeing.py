"""In a headset, no panel cuts through the room, and no sign hides the shot."""

import math
import random
import statistics
from itertools import permutations

import pytest

from billiards_vr.model.equipment import TABLES
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.panels import Cell, Panel
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.storage.settings.values import Skill
from billiards_vr.ui import controller_hints
from billiards_vr.ui.actions import Button, Page
from billiards_vr.ui.controller_hints import cue_hints
from tests.support.seeing import (
    along,
    covers,
    cuts_the_room,
    degrees_off_the_gaze,
    look_at,
    round_about,
    stand,
    words_of,
)
from tests.support.wearer import LEFT, RIGHT, Wearer

NEWS = (
    "Undone.",
    "The 3 went down. Ann is on the 8.",
    "You played 2.4 m/s, and the coach 1.8.\nThis would be a double hit. Cut thinner, or raise it.",
)
TAUGHT = [Skill.GUIDED_MINUTE]
DOWN, SEATED, STANDING = (0.14, 0.35), (0.4, 0.5), (0.7, 1.1)  # the eyes, over the cloth


def go_anywhere(wearer, rng):
    """Half the time by the table or over it, and else wherever a player can stand."""
    walker = wearer.game.player.walker
    place = rng.uniform(-2, 2), rng.uniform(-1.3, 1.3)
    if rng.random() < 0.5:
        anywhere = rng.uniform(*walker.layout.room.x), rng.uniform(*walker.layout.room.y)
        place = walker.standing_place(anywhere) or place
    eyes = rng.uniform(*rng.choice([DOWN, SEATED, STANDING]))
    stand(wearer, place, eyes, rng.uniform(0, 360), rng.uniform(-60, 45))
    if walker.layout.is_solid(Vec3(*place, eyes)):
        go_anywhere(wearer, rng)


def level(head):
    return Pose(head.position, Rotation.facing(head.heading))


def scattered(rng):
    """A scene with a cue ball and eight others, no two of which touch."""
    places = rng.sample([(x / 10, y / 10) for x in range(-11, 12) for y in range(-5, 6)], 9)
    names = ("cue", *range(1, 6), 8, 9, 10)
    return "[balls]\n" + "".join(f"{n} = {list(at)}\n" for n, at in zip(names, places, strict=True))


def the_shot(wearer):
    player, cue = wearer.game.player, wearer.game.player.cue
    radius = wearer.game.match.state.table.balls.radius
    places = [p for pose in player.balls.values() for p in round_about(pose.position, radius)]
    if cue.address:
        places += along([cue.pose.position, cue.held.bridge]) + round_about(cue.held.bridge, 0.06)
    for path in cue.guide.lines.paths.values() if cue.guide.lines else ():
        places += along([*path[:: max(1, len(path) // 4)], path[-1]], 5)
    return places


def check_the_signs(wearer):
    state = wearer.game.state
    signs = [sign for sign in state.signs if sign]
    for sign in signs:
        assert not cuts_the_room(sign, state.bar.layout), words_of(sign)
        assert not covers(sign, state.head, the_shot(wearer)), words_of(sign)
    for sign, other in permutations(signs, 2):
        assert not covers(sign, state.head, other.mount.corners(other.form.box))
    return state.signs


@pytest.mark.parametrize("table", TABLES)
def test_no_page_of_the_menu_cuts_through_the_room_wherever_it_is_opened(table):
    rng, wearer = random.Random(table), Wearer(f'rules = "practice"\ntable = "{table}"')
    game, offs = wearer.game, []
    for _ in range(60):
        go_anywhere(wearer, rng)
        wearer.frame(Command.MENU)
        offs.append(degrees_off_the_gaze(game.state.menu, level(game.player.head)))
        for page in rng.sample(list(Page), 3):
            game.menu.page = page
            wearer.frame()
            assert not cuts_the_room(game.state.menu, game.state.bar.layout), (page, wearer.head)
        wearer.frame(Command.MENU)
    assert statistics.median(offs) < 16


@pytest.mark.parametrize("rows", [1, 8, 16])
def test_a_page_of_any_height_fits_between_the_table_and_its_lamp(rows):
    rng, wearer = random.Random(rows), Wearer()
    game = wearer.game
    for _ in range(20):
        place = rng.uniform(-1.5, -0.5), rng.uniform(-0.5, 0.5)
        stand(wearer, place, rng.uniform(*DOWN), rng.uniform(-20, 20), rng.uniform(-25, 0))
        wearer.frame(Command.MENU)
        game.menu.panel = Panel("Tall", ((Cell("Play on", Button.PLAY_ON),),) * rows)
        menu = game.state.menu
        assert not cuts_the_room(menu, game.state.bar.layout)
        assert degrees_off_the_gaze(menu, level(game.player.head)) < 35
        assert math.dist(menu.mount.pose.position, game.player.head.position) > 0.6
        wearer.frame(Command.MENU)


def test_the_menu_keeps_out_of_a_wall_that_its_own_buttons_turn_it_toward():
    wearer = Wearer()
    stand(wearer, (3.5, -1.5), 0.9, 180, 0)
    wearer.press("Move")
    for _ in range(12):
        wearer.press("Turn left")
        assert not cuts_the_room(wearer.game.state.menu, wearer.game.state.bar.layout)


@pytest.mark.parametrize("page", [Page.CALL, Page.CHOICE])
def test_the_pages_that_ask_about_the_table_leave_its_balls_in_view(page):
    wearer = Wearer('rules = "eight-ball"')
    stand(wearer, (-2.2, 0.0), 0.6, 0, -20)
    wearer.frame()
    wearer.game.client.controls.open(page)
    wearer.frame()
    assert not covers(wearer.game.state.menu, wearer.game.player.head, the_shot(wearer))


@pytest.mark.parametrize("eyes", [DOWN, SEATED, STANDING], ids=["down", "seated", "standing"])
@pytest.mark.parametrize("learned", [[], TAUGHT], ids=["guided", "hinted"])
def test_at_a_shot_the_signs_are_in_view_and_hide_none_of_it(eyes, learned):
    rng = random.Random(f"{eyes}{learned}")
    wearer = Wearer(scattered(rng), learned=learned, guide="full-paths")
    wearer.squeeze(RIGHT)
    for _ in range(6):
        aim, ball = rng.uniform(0, 360), wearer.ball("cue")
        way = Rotation.facing(math.radians(aim)).apply(Vec3(1.0))
        stand(wearer, (ball - way * rng.uniform(0.6, 1.0)).plan, rng.uniform(*eyes), aim, 0)
        look_at(wearer, ball + way * rng.uniform(0.0, 0.8))
        wearer.game.client.report(rng.choice(NEWS))
        wearer.line_up(StrikeMove(aim, 2.0, elevation=8.0))
        wearer.wait(0.0 if wearer.game.player.time > 2.5 else 1.5)
        signs = check_the_signs(wearer)
        assert wearer.game.player.cue.address
        for sign in (signs.news, signs.cue_hints if learned else signs.guided_step):
            assert degrees_off_the_gaze(sign, wearer.game.player.head) < 45


@pytest.mark.parametrize("learned", [[], TAUGHT], ids=["guided", "hinted"])
def test_anywhere_in_the_bar_the_signs_cut_nothing_and_hide_no_ball(learned):
    rng, offs, hand_hints = random.Random(len(learned)), [], 0
    wearer = Wearer(scattered(rng), learned=learned)
    wearer.wait(2.0)
    for _ in range(40):
        go_anywhere(wearer, rng)
        for side, y in ((LEFT, 0.15), (RIGHT, -0.15)):
            at = Vec3(rng.uniform(0.3, 0.6), y + rng.gauss(0, 0.1), rng.uniform(-0.3, 0.0))
            wearer.set(side, pose=wearer.head.place(Pose(at)))
        wearer.game.client.report(rng.choice(NEWS))
        check_the_signs(wearer)  # in the very frame of a change, too
        wearer.wait(0.8)
        signs = check_the_signs(wearer)
        offs.append(degrees_off_the_gaze(signs.news, wearer.game.player.head))
        hand_hints += bool(signs.left_hints) + bool(signs.right_hints)
    assert (statistics.median(offs) < 25, sum(off > 45 for off in offs) <= 4) == (True, True)
    assert hand_hints > 30 if learned else not hand_hints


def test_no_sign_covers_a_ball_that_is_carried_rolls_or_flies():
    wearer = Wearer("[balls]\ncue = [-0.3, -0.3]\n3 = [0.5, 0.2]\n9 = [0.9, 0]")
    stand(wearer, (0.0, -1.1), 0.9, 90, -35)
    wearer.wait(2.1)
    wearer.game.client.report(NEWS[1])
    wearer.grab(RIGHT, "cue")
    for step in range(40):
        wearer.reach(RIGHT, (0.4 * math.sin(step / 4), -0.6, 0.1 + step / 55))
        check_the_signs(wearer)
    wearer.set(RIGHT, trigger=0.0, velocity=Vec3(1.0, 1.0))
    for _ in range(25):
        wearer.wait(0.05)
        signs = check_the_signs(wearer)
    assert signs.news
    assert signs.guided_step


def test_news_at_a_wall_screen_leaves_the_game_on_it_in_view():
    wearer = Wearer()
    game, screen = wearer.game, wearer.game.state.bar.screens[0]
    glass = game.player.screens.mounts[screen.name]
    stand(wearer, (2.3, glass.pose.position.y), 0.9, 0, -5)
    wearer.frame()
    game.player.screens.step_up(screen.name, in_headset=True)
    game.client.report(NEWS[1])
    wearer.wait(0.3)
    corners, news = glass.corners(screen.form.box), check_the_signs(wearer).news
    assert not covers(news, game.player.head, along([*corners, corners[0], corners[2]], 20))
    assert degrees_off_the_gaze(news, game.player.head) < 30


def test_the_shortest_news_has_a_place_for_eyes_that_are_low_over_the_table():
    wearer = Wearer(learned=list(Skill))
    stand(wearer, (-0.53, 0.15), 0.18, 327, -10)
    wearer.squeeze(RIGHT)
    wearer.game.client.report(NEWS[0])
    wearer.wait(0.2)
    assert degrees_off_the_gaze(check_the_signs(wearer).news, wearer.game.player.head) < 20


@pytest.mark.parametrize("eyes", [0.18, 0.45, 0.9])
def test_signs_keep_still_for_a_head_that_sways_over_a_shot(eyes):
    rng, wearer = random.Random(1), Wearer(learned=TAUGHT)
    wearer.squeeze(RIGHT)
    stand(wearer, (-1.5, 0.0), eyes, 0, 0)
    look_at(wearer, (0.0, 0.0, 0.0))
    wearer.game.client.report(NEWS[2])
    wearer.line_up(StrikeMove(0.0, 2.0, elevation=4.0))
    head, signs = wearer.head, wearer.game.state.signs
    assert signs.news
    assert signs.cue_hints
    for _ in range(90):
        sway = Vec3(*(rng.uniform(-0.012, 0.012) for _ in range(3)))
        wearer.head = head.place(Pose(sway, Rotation.facing(*(rng.uniform(-0.04, 0.04),) * 2)))
        wearer.frame()
        assert wearer.game.state.signs == signs


def test_news_follows_a_player_who_turns_away_or_steps_toward_it():
    wearer = Wearer(learned=list(Skill))
    wearer.game.client.report(NEWS[1])
    for place, heading in (((-0.7, -3.1), 90), ((-0.7, -2.5), 90), ((-0.7, -2.5), 0)):
        stand(wearer, place, 0.9, heading, 0)
        wearer.wait(0.1)
        news, head = wearer.game.state.signs.news, wearer.game.player.head
        assert math.dist(news.mount.pose.position, head.position) > 1.0
        assert degrees_off_the_gaze(news, head) < 20


def test_a_frame_in_which_nothing_moves_places_no_sign_anew():
    wearer = Wearer(learned=TAUGHT)
    wearer.game.client.report(NEWS[0])
    wearer.wait(0.3)
    signs = wearer.game.state.signs
    wearer.frame()
    assert signs.news
    assert wearer.game.state.signs is signs


def test_hints_beside_the_hands_are_level_to_eyes_that_look_down():
    wearer = Wearer(learned=TAUGHT)
    wearer.head = Pose(wearer.head.position, Rotation.facing(wearer.head.heading, -0.9))
    wearer.frame()
    signs, head = wearer.game.state.signs, wearer.game.player.head
    for hints in (signs.left_hints, signs.right_hints):
        across = hints.mount.in_room((1, 0)) - hints.mount.in_room((0, 0))
        assert head.inverse.rotation.apply(across).z == pytest.approx(0.0, abs=1e-6)


def test_the_hints_of_a_back_hand_that_is_out_of_sight_hang_in_view(monkeypatch):
    def for_the_back_hand(side, cue, settings):
        return cue_hints(LEFT, cue, settings) if side == cue.back_hand else []

    monkeypatch.setattr(controller_hints, "cue_hints", for_the_back_hand)
    wearer = Wearer(learned=TAUGHT)
    wearer.squeeze(RIGHT)
    stand(wearer, (-1.5, 0.0), 0.25, 0, -10)
    wearer.line_up(StrikeMove(0.0, 2.0, elevation=4.0))
    assert degrees_off_the_gaze(check_the_signs(wearer).cue_hints, wearer.game.player.head) < 30
