"""The real program, in a real window on a virtual screen."""

import math
import sys

import pytest

from billiards_vr.controls import EYE_HEIGHT
from billiards_vr.game.walking import BODY_RADIUS
from billiards_vr.input.desktop import TURN_PER_PIXEL
from billiards_vr.scene.layout import bar_layout
from billiards_vr.space import Vec3
from billiards_vr.table.dimensions import BALL_RADIUS, FLOOR, OUTER_HALF_WIDTH
from billiards_vr.table.pockets import Pocket
from tests.support import pictures
from tests.support.commands import assert_refused, run
from tests.support.player import new_game
from tests.support.window import Window
from tests.support.xserver import x_server

SPAWN = bar_layout().spawn
AT_THE_RAIL = Vec3(SPAWN.at[0], -OUTER_HALF_WIDTH - BODY_RADIUS, FLOOR + EYE_HEIGHT)


class Gaze:
    """Keeps count of how far the mouse has turned the player."""

    def __init__(self, window):
        self._window, self._right, self._down = window, 0, 0

    def turn(self, heading, pitch):
        right = round((math.radians(SPAWN.facing) - heading) / TURN_PER_PIXEL)
        down = round(-pitch / TURN_PER_PIXEL)
        self._window.move_mouse(right - self._right, down - self._down)
        self._right, self._down = right, down

    def look_at(self, target):
        x, y, z = Vec3(*target) - AT_THE_RAIL
        self.turn(math.atan2(y, x), math.atan2(z, math.hypot(x, y)))


def glows_at_the_crosshair(picture):
    xs, ys = pictures.glow(picture)
    return len(xs) > 100 and math.dist((xs.mean(), ys.mean()), (640, 360)) < 30


def shows_a_marker(picture):
    xs, _ = pictures.where(picture.crop((560, 365, 720, 440)), (255, 255, 255), tolerance=0)
    return len(xs) > 20


def test_a_player_walks_to_the_table_and_sinks_a_ball_by_hand(x_display):
    apex, (position, _) = min(
        (item for item in new_game("seed = 1").balls.items() if item[0] != "cue"),
        key=lambda item: item[1].position.x,
    )
    with Window(x_display, "--desktop", "--seed", "1") as window:
        gaze = Gaze(window)
        assert pictures.read_score(window.picture()) == (7, 7)

        gaze.turn(math.pi / 2, 0.0)
        before = pictures.board_corners(window.wait_for_frames(3))
        window.xdotool("keydown", "w")
        while (now := pictures.board_corners(window.wait_for_frames(4))) != before:
            before = now
        window.xdotool("keyup", "w")
        assert len(pictures.glow(window.picture())[0]) == 0

        gaze.look_at((*position.plan, BALL_RADIUS))
        window.wait_for(glows_at_the_crosshair)
        window.xdotool("mousedown", 1)
        window.wait_for(shows_a_marker)
        gaze.look_at((*Pocket.SIDE_LEFT.centre, 0.0))
        assert glows_at_the_crosshair(window.wait_for_frames(3))
        window.xdotool("mouseup", 1)
        window.wait_for(lambda picture: len(pictures.glow(picture)[0]) == 0)

        gaze.look_at((0.3, 2.77, 0.74))
        score = pictures.read_score(window.wait_for_frames(4))
        assert score == ((6, 7) if apex.number < 8 else (7, 6))

        window.xdotool("key", "Escape", "key", "q")
        assert window.process.communicate(timeout=30)[0] == ""  # no engine noise, start to end
        assert window.process.returncode == 0


def test_switching_windows_frees_the_pointer_and_a_click_takes_it_again(x_display):
    with Window(x_display) as window:
        game_window = window.xdotool("search", "--name", "^billiards-vr$").strip()
        root = window.xdotool("search", "--maxdepth", 0, "--name", "").strip()
        window.xdotool("windowfocus", game_window, "keydown", "s")
        window.wait_for_frames(2)
        window.xdotool("windowfocus", root, "keyup", "s")
        view = pictures.board_corners(window.wait_for_frames(3))

        window.xdotool("mousemove", 100, 100)
        assert pictures.board_corners(window.wait_for_frames(3)) == view
        assert window.pointer() == (100, 100)

        window.xdotool("windowfocus", game_window, "click", 1)
        window.wait_for(lambda _: window.pointer_is_near_the_middle())
        corner = pictures.board_corners(window.wait_for_frames(3))[3]
        assert corner == view[3]  # taking the pointer did not turn the view, nor is a key stuck


def test_a_scene_file_plays_in_the_bar(x_display, tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text("[[moves]]\ndrop = { ball = 9, pocket = 'foot-left' }\nafter = 0.5")
    with Window(x_display, "--scene", scene) as window:
        window.wait_for(lambda picture: pictures.read_score(picture) == (7, 6))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_with_no_display_the_game_says_so():
    assert_refused(run(), "no display", "DISPLAY")


def test_with_a_display_that_has_gone_the_game_says_so(x_tools):
    with x_server() as display:
        pass
    assert_refused(run(DISPLAY=display), "no display", display)


def test_with_no_opengl_the_game_says_so(x_tools):
    with x_server("-extension", "GLX") as display:
        assert_refused(run(DISPLAY=display), "no usable OpenGL")


def test_with_too_old_an_opengl_the_game_says_so(x_display):
    assert_refused(run(DISPLAY=x_display, MESA_GL_VERSION_OVERRIDE="2.1"), "no usable OpenGL")
