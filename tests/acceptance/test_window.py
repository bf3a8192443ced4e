"""The real program, in a real window on a virtual screen."""

import math

import numpy as np
import pytest

from billiards_vr import simulate_text
from billiards_vr.model.pockets import Pocket
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.settings.file import read_settings, settings_path
from billiards_vr.ui.actions import Page
from tests.support import pictures
from tests.support.commands import assert_refused, run
from tests.support.game import new_game
from tests.support.nine_foot import BALL_RADIUS, HOLES
from tests.support.window import Gaze, Window
from tests.support.xserver import ask_to_close, x_server


def glows_at_the_crosshair(picture):
    xs, ys = pictures.glow(picture)
    return len(xs) > 100 and math.dist((xs.mean(), ys.mean()), (640, 360)) < 30


def shows_a_marker(picture):
    xs, _ = pictures.where(picture.crop((560, 365, 720, 440)), (255, 255, 255), tolerance=0)
    return len(xs) > 20


def shows_the_menu(picture):
    return len(pictures.where(picture, (0x3D, 0x30, 0x26), tolerance=0)[0]) > 10_000


def shows_the_tip_gauge(picture):
    return len(pictures.where(picture.crop((0, 500, 300, 720)), (0x24, 0x58, 0xA8))[0]) > 10


def saved_games():
    return [load_scene(path) for path in data_folder().glob("saves/*.toml")]


def menu_height(picture):
    """From its first button to its last, in pixels."""
    _, ys = pictures.where(picture.crop((660, 0, 661, 720)), (0x3D, 0x30, 0x26), tolerance=0)
    return ys.max() - ys.min() if len(ys) else 720


def click(window, page, words):
    """The panel is 0.8 as wide as it is far, and the lens's focal length is 720 pixels."""
    cells = new_game().panel(page).cells()
    x, y = next(box.centre for cell, box in cells if cell.words == words)
    scale = 0.8 * 720
    window.xdotool("mousemove", round(640 + x * scale), round(360 - y * scale), "click", 1)


def test_a_player_walks_to_the_table_and_sinks_a_ball_by_hand(x_display):
    apex, (position, _) = min(
        (item for item in new_game("seed = 1").player.balls.items() if item[0] != "cue"),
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
        gaze.look_at((*HOLES[Pocket.SIDE_LEFT], 0.0))
        assert glows_at_the_crosshair(window.wait_for_frames(3))
        window.xdotool("mouseup", 1)
        window.wait_for(lambda picture: len(pictures.glow(picture)[0]) == 0)

        gaze.look_at((0.5, 2.7, 0.74))
        score = pictures.read_score(window.wait_for_frames(4))
        assert score == ((6, 7) if apex.number < 8 else (7, 6))

        window.xdotool("key", "Escape")
        window.wait_for(shows_the_menu)
        click(window, Page.MAIN, "Quit")
        assert window.process.communicate(timeout=30)[0] == ""  # no engine noise, start to end
        assert window.process.returncode == 0
    assert len(saved_games()[0].balls) == 15


def test_a_newcomer_breaks_with_the_mouse_and_a_killed_game_is_resumed(x_display):
    with Window(x_display, "--desktop", "--rules", "nine-ball", "--seed", "1") as window:
        window.xdotool("key", "c")
        window.wait_for(shows_the_tip_gauge)
        window.xdotool("mousedown", 1, "sleep", 0.5)
        window.move_mouse(0, 400)
        window.xdotool("sleep", 0.5, "mouseup", 1)
        window.wait_for(lambda _: saved_games())
    [saved] = saved_games()
    assert (saved.turn.is_break, saved.turn.fouls) == (False, (0, 0))

    with Window(x_display, "--desktop") as window:
        assert pictures.read_score(window.picture().crop((0, 60, 1280, 660))) == (7, 7)
        window.xdotool("key", "Escape")
        main_height = menu_height(window.wait_for(shows_the_menu))
        click(window, Page.MAIN, "Resume a game")
        window.wait_for(lambda picture: menu_height(picture) < main_height)
        window.xdotool("mousemove", 640, 364, "click", 1)
        window.wait_for(shows_the_tip_gauge)
        window.xdotool("key", "space")
        window.wait_for(lambda _: saved_games() != [saved])
    assert [game.rules.name for game in saved_games()] == ["nine-ball"]


def test_an_expert_sets_a_stroke_exactly_with_the_wheel_and_keys(x_display, tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text(table := "[balls]\ncue = [0.6, 0]\n3 = [0.9, 0]")
    with Window(x_display, "--desktop", "--scene", scene) as window:
        window.xdotool("key", "c")
        window.wait_for(shows_the_tip_gauge)
        window.xdotool("click", "--repeat", 8, "--delay", 20, 5)
        window.xdotool(
            "key", "Left", "Left", "Left", "w", "w", "d", "sleep", 0.5, "keydown", "shift"
        )
        window.xdotool("sleep", 0.5, "mousemove_relative", "--", -100, 0, "sleep", 0.5)
        window.xdotool("keyup", "shift", "key", "space")
        window.wait_for(lambda _: saved_games())
    stroke = "strike = { aim = 0.33, speed = 1.2, side = 0.1, top = 0.2 }"
    [move] = simulate_text(f"{table}\n[[moves]]\n{stroke}").moves
    expected = {ball: pytest.approx(place[:2], abs=1e-6) for ball, place in move.balls.items()}
    assert saved_games()[0].balls == expected


def test_a_name_is_typed_on_the_keyboard(x_display):
    def lettering(picture):
        xs, ys = pictures.where(picture.crop((360, 150, 920, 570)), (0xF6, 0xF0, 0xE0))
        return set(zip(xs, ys, strict=True))

    def press(page, words):
        before = lettering(window.picture())
        click(window, page, words)
        window.wait_for(lambda picture: len(before - lettering(picture)) > len(before) / 2)

    with Window(x_display, "--desktop") as window:
        window.xdotool("key", "Escape")
        window.wait_for(shows_the_menu)
        press(Page.MAIN, "New game")
        press(Page.NEW_GAME, "Eight-ball")
        press(Page.MATCH, "Player 2")
        window.xdotool("type", "Chaz hx")
        window.xdotool("key", "BackSpace", "Return")
        window.wait_for(lambda _: read_settings(settings_path())[0].players[1] == "Chaz h")


def test_switching_windows_frees_the_pointer_and_opens_the_menu(x_display):
    with Window(x_display) as window:
        game_window = window.xdotool("search", "--name", "^billiards-vr$").strip()
        root = window.xdotool("search", "--maxdepth", 0, "--name", "").strip()
        view = pictures.board_corners(window.picture())
        window.xdotool("windowfocus", game_window, "keydown", "w", "keydown", "s")
        window.wait_for_frames(2)
        window.xdotool("windowfocus", root, "keyup", "w")
        window.wait_for(shows_the_menu)
        window.xdotool("keyup", "s", "sleep", 0.5, "mousemove", 100, 100, "sleep", 1)
        assert window.pointer() == (100, 100)

        window.xdotool("windowfocus", game_window)
        click(window, Page.MAIN, "Play on")
        window.wait_for(lambda picture: not shows_the_menu(picture))
        window.wait_for(lambda _: window.pointer_is_near_the_middle())
        after = pictures.board_corners(window.wait_for_frames(3))
        assert after == pictures.board_corners(window.wait_for_frames(3))  # no key is stuck
        assert math.dist(after[3], view[3]) < 25  # and taking the pointer did not turn the view


def test_the_mouse_works_the_settings_and_they_are_kept(x_tools, opengl):
    def settings():
        return read_settings(settings_path())[0]

    def turn_for_100_pixels(window):
        before = pictures.board_corners(window.wait_for_frames(3))[0][0]
        window.move_mouse(100, 0)
        after = pictures.board_corners(window.wait_for_frames(3))[0][0]
        return math.degrees(math.atan((before - 640) / 720) - math.atan((after - 640) / 720))

    with x_server() as display:
        with Window(display, "--desktop") as window:
            assert turn_for_100_pixels(window) == pytest.approx(10, abs=0.3)
            window.xdotool("key", "Escape")
            main_height = menu_height(window.wait_for(shows_the_menu))
            click(window, Page.MAIN, "Settings")
            window.wait_for(lambda picture: main_height < menu_height(picture) < 720)
            click(window, Page.SETTINGS, "Mouse and keys")
            window.wait_for(lambda picture: menu_height(picture) < main_height)
            for _ in range(5):
                click(window, Page.MOUSE, "\u2013")
            window.wait_for(lambda _: settings().mouse_sensitivity == 0.5)
        with Window(display, "--desktop") as window:
            assert turn_for_100_pixels(window) == pytest.approx(5, abs=0.3)


def test_the_full_screen_setting_fills_the_screen(x_tools, opengl):
    settings_path().parent.mkdir()
    settings_path().write_text("full_screen = true")
    with x_server("1440x900") as display, Window(display, "--desktop") as window:
        picture = window.wait_for(lambda picture: max(picture.getpixel((1437, 897))) > 0)
        assert max(picture.getpixel((2, 2))) > 0


def test_damaged_settings_are_set_aside_and_the_game_says_so_and_starts(x_display):
    settings_path().parent.mkdir()
    settings_path().write_text("seated = maybe")
    with Window(x_display, "--desktop") as window:
        window.process.terminate()
        [line] = window.process.communicate()[0].splitlines()
    assert "settings.damaged-1.toml" in line
    assert settings_path().with_name("settings.damaged-1.toml").read_text() == "seated = maybe"


@pytest.mark.parametrize(
    ("is_broken", "cause"), [(False, "no OpenXR runtime"), (True, "pyopenxr cannot be loaded")]
)
def test_with_no_way_to_a_headset_desktop_play_starts_and_one_line_says_why(
    x_display, tmp_path, monkeypatch, is_broken, cause
):
    if is_broken:
        (tmp_path / "xr.py").write_text("raise OSError('GLIBC_2.34\\nnot found')")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Window(x_display) as window:
        window.process.terminate()
        [line] = window.process.communicate()[0].splitlines()
    assert line.startswith(f"billiards-vr: playing on the desktop: {cause}")
    assert_refused(run("--vr", DISPLAY=x_display), cause, "; ")


def test_closing_the_window_ends_the_game_quietly(x_display):
    with Window(x_display, "--desktop") as window:
        ask_to_close(x_display)
        assert (window.process.communicate(timeout=30)[0], window.process.returncode) == ("", 0)


def test_a_scene_file_plays_in_the_bar(x_display, tmp_path):
    scene = tmp_path / "scene.toml"
    scene.write_text("[[moves]]\ndrop = { ball = 9, pocket = 'foot-left' }\nafter = 0.5")
    with Window(x_display, "--scene", scene) as window:
        window.wait_for(lambda picture: pictures.read_score(picture) == (7, 6))


@pytest.mark.linux  # the only system that can be without a display
def test_with_no_display_the_game_says_so():
    assert_refused(run(), "no display", "DISPLAY")


def test_with_a_display_that_has_gone_the_game_says_so(x_tools):
    with x_server() as display:
        pass
    assert_refused(run(DISPLAY=display), "no display", display)


def test_with_no_opengl_the_game_says_so(x_tools):
    with x_server(options=("-extension", "GLX")) as display:
        assert_refused(run(DISPLAY=display), "no usable OpenGL")


def test_with_too_old_an_opengl_the_game_says_so(x_display):
    assert_refused(run(DISPLAY=x_display, MESA_GL_VERSION_OVERRIDE="2.1"), "no usable OpenGL")


@pytest.mark.parametrize(
    ("quality", "is_fine"), [("automatic", False), ("low", False), ("high", True)]
)
def test_a_software_renderer_gets_low_quality_unless_high_is_asked_for(x_display, quality, is_fine):
    """Only multisampling blends the green of the head cushion with the red of its rail."""
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(f'quality = "{quality}"\nkeep_frame_rate = false')
    with Window(x_display, "--desktop") as window:
        red, green, _ = np.asarray(window.picture(), int)[450:505, 385:450].T
    assert (green - red).min() < -40 < 80 < (green - red).max()
    assert np.any(abs(green - red - 8) < 15) == is_fine
