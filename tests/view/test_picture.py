"""What is drawn, read from the pixels."""

import numpy as np
import pytest
from panda3d.core import LPoint2f, LPoint3f

from billiards_vr.cli import _VIEWS
from billiards_vr.input.hints import HELP
from billiards_vr.table.dimensions import BALL_RADIUS
from billiards_vr.table.pockets import Pocket
from billiards_vr.view.bar import BarView
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.hud import Hud, HudText
from billiards_vr.view.viewpoints import VIEWPOINTS
from tests.support import pictures
from tests.support.player import Player, new_game

pytestmark = pytest.mark.usefixtures("opengl")


@pytest.fixture
def display():
    with open_offscreen((1280, 720)) as display:
        yield display


def colour_at(picture, view, place):
    on_film = LPoint2f()
    in_camera = view.camera.get_relative_point(view.root, LPoint3f(*place))
    assert view.camera.node().get_lens().project(in_camera, on_film)
    width, height = picture.size
    return picture.getpixel((int((on_film.x + 1) * width / 2), int((1 - on_film.y) * height / 2)))


def is_cloth(colour):
    red, green, blue = colour
    return green > 2 * red and green > blue > red


def test_every_view_draws_in_the_core_profile_with_no_complaint(display, capfd):
    game = new_game()
    view = BarView(display, game)
    assert set(VIEWPOINTS) == set(_VIEWS)
    for viewpoint in VIEWPOINTS.values():
        view.show(viewpoint(game))
        pixels = np.asarray(pictures.snapshot(display))
        assert (pixels.sum(axis=2) > 0).mean() > 0.98
        assert len(np.unique(pixels.reshape(-1, 3)[::7], axis=0)) > 200
    assert not display.output.gsg.has_extension("GL_ARB_compatibility")
    assert capfd.readouterr() == ("", "")


def test_from_overhead_the_lamp_hides_nothing(display):
    game = new_game("[balls]\ncue = [0, 0]")
    view = BarView(display, game)
    view.show(VIEWPOINTS["overhead"](game))
    picture = pictures.snapshot(display)
    assert min(colour_at(picture, view, (0.0, 0.012, BALL_RADIUS))) > 150
    for x in np.linspace(-1.2, 1.2, 50):
        for y in (-0.5, -0.15, 0.05, 0.15, 0.5):
            red, green, _ = colour = colour_at(picture, view, (x, y, 0.0))
            assert is_cloth(colour), (x, y, red, green)
    assert all(max(colour_at(picture, view, (*p.centre, 0.0))) < 20 for p in Pocket)


def test_picture_and_score_agree_when_a_ball_drops_within_one_long_frame(display):
    player = Player("[balls]\n3 = [0, 0]\n9 = [0.5, 0]").walk_to_the_table()
    game, view = player.game, BarView(display, player.game)

    def look(name):
        view.show(VIEWPOINTS[name](game))
        return pictures.snapshot(display)

    def red_pixels():
        red, green, blue = np.moveaxis(np.asarray(look("overhead"), int), 2, 0)
        return ((red > 150) & (green < 70) & (blue < 70)).sum()

    assert (red_pixels() > 100, pictures.read_score(look("scoreboard"))) == (True, (1, 1))
    player.grab(3)
    player.carry_to((*Pocket.SIDE_LEFT.centre, 0.0))
    player.let_go()
    look("overhead")
    player.frame(seconds=2.0)
    assert red_pixels() < 10  # the cue ball's dots
    assert pictures.read_score(look("scoreboard")) == (0, 1)


@pytest.mark.parametrize("size", [(480, 900), (800, 600), (1600, 500)])
def test_the_first_view_shows_the_whole_scoreboard_in_a_window_of_any_shape(size):
    picture = pictures.render(new_game(), size=size)
    assert pictures.read_score(picture) == (7, 7)


@pytest.mark.parametrize("size", [(240, 700), (320, 240), (800, 600), (2000, 300)])
def test_no_text_is_cut_off_in_a_narrow_window(size):
    notice = "Stripe win. The 8 went down after every stripe. New rack in 10 " + "W" * 60
    with open_offscreen(size) as display:
        display.output.set_clear_color((0, 0, 0, 1))
        hud, rows = Hud(display.output), []
        for text in (HudText(hint=notice), HudText(notice=notice), HudText(card=HELP)):
            hud.show(text, size)
            ys, xs = np.nonzero(np.asarray(pictures.snapshot(display)).max(axis=2) > 90)
            assert len(xs) > 300
            assert (xs.min() > 1, xs.max() < size[0] - 2) == (True, True)
            assert (ys.min() > 1, ys.max() < size[1] - 2) == (True, True)
            rows.append(set(ys) - set(range(size[1] // 2 - 9, size[1] // 2 + 9)))  # the crosshair
    assert not rows[2] & (rows[0] | rows[1])
