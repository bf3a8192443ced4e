"""What is drawn, read from the pixels."""

import numpy as np
import pytest
from PIL import ImageFont

from billiards_vr.cli.values import VIEWS
from billiards_vr.errors import UserError
from billiards_vr.model.frames import Command
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.resources import resource
from billiards_vr.ui.actions import Page
from billiards_vr.ui.hud import HudText, hud_text
from billiards_vr.view import room
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Frustum
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.hud import Hud
from billiards_vr.view.viewpoints import VIEWPOINTS
from tests.support import pictures
from tests.support.camera import GameCamera
from tests.support.game import new_game
from tests.support.nine_foot import BALL_RADIUS, HOLES
from tests.support.player import Player
from tests.support.wearer import Wearer

pytestmark = pytest.mark.usefixtures("opengl")


@pytest.fixture
def display():
    with open_offscreen((1280, 720)) as display:
        yield display


def is_cloth(colour):
    red, green, blue = colour
    return green > 2 * red and green > blue > red


def test_every_view_draws_in_the_core_profile_with_no_complaint(display, capfd):
    camera = GameCamera(display, new_game())
    assert set(VIEWPOINTS) == set(VIEWS)
    for name in VIEWPOINTS:
        pixels = np.asarray(camera.look(name))
        assert (pixels.sum(axis=2) > 0).mean() > 0.98
        assert len(np.unique(pixels.reshape(-1, 3)[::7], axis=0)) > 200
    assert not display.output.gsg.has_extension("GL_ARB_compatibility")
    assert capfd.readouterr() == ("", "")


def test_balls_that_were_never_on_the_table_cast_no_shadow(display):
    camera = GameCamera(display, new_game("[balls]\ncue = [0, 0]"))
    assert camera.colour_at(camera.look("overhead"), (0.5, 0.2, 0.0))[1] > 100


def test_from_overhead_the_lamp_hides_nothing(display):
    camera = GameCamera(display, new_game("[balls]\ncue = [0, 0]"))
    picture = camera.look("overhead")
    assert min(camera.colour_at(picture, (0.0, 0.012, BALL_RADIUS))) > 150
    for x in np.linspace(-1.2, 1.2, 50):
        for y in (-0.5, -0.15, 0.05, 0.15, 0.5):
            red, green, _ = colour = camera.colour_at(picture, (x, y, 0.0))
            assert is_cloth(colour), (x, y, red, green)
    assert all(max(camera.colour_at(picture, (*hole, 0.0))) < 20 for hole in HOLES.values())


def test_picture_and_score_agree_when_a_ball_drops_within_one_long_frame(display):
    player = Player("[balls]\n3 = [0, 0]\n9 = [0.5, 0]").walk_to_the_table()
    look = GameCamera(display, player.game).look

    def red_pixels():
        red, green, blue = np.moveaxis(np.asarray(look("overhead"), int), 2, 0)
        return ((red > 150) & (green < 70) & (blue < 70)).sum()

    assert (red_pixels() > 100, pictures.read_score(look("scoreboard"))) == (True, (1, 1))
    player.grab(3)
    player.carry_to((*HOLES[Pocket.SIDE_LEFT], 0.0))
    player.let_go()
    look("overhead")
    player.frame(seconds=2.0)
    assert red_pixels() < 10  # the cue ball's dots
    assert pictures.read_score(look("scoreboard")) == (0, 1)


@pytest.mark.parametrize("size", [(480, 900), (800, 600), (1600, 500)])
def test_the_first_view_shows_the_whole_scoreboard_in_a_window_of_any_shape(size):
    picture = pictures.render(new_game(), size=size)
    assert pictures.read_score(picture) == (7, 7)


def test_the_snooker_tables_canopy_cuts_nothing_off_the_scoreboard_in_the_first_view():
    games = (new_game(f'rules = "{rules}"') for rules in ("eight-ball", "snooker"))
    usual, snooker = (pictures.board_corners(pictures.render(g, size=(640, 360))) for g in games)
    assert np.abs(np.subtract(snooker, usual)).max() <= 3


@pytest.mark.parametrize("size", [(240, 700), (320, 240), (800, 600), (2000, 300), (3840, 2160)])
def test_no_text_is_cut_off_in_a_narrow_window(size):
    notice = "Stripe win. The 8 went down after every stripe. New rack in 10 " + "W" * 60
    with open_offscreen(size) as display:
        display.output.set_clear_color((0, 0, 0, 1))
        hud, rows = Hud(display.output), []
        for text in (HudText(hint=notice), HudText(notice=notice)):
            hud.show(text, size)
            ys, xs = np.nonzero(np.asarray(pictures.snapshot(display)).max(axis=2) > 90)
            assert len(xs) > 300
            assert (xs.min() > 1, xs.max() < size[0] - 2) == (True, True)
            assert (ys.min() > 1, ys.max() < size[1] - 2) == (True, True)
            rows.append(set(ys))
    assert not rows[0] & rows[1]


@pytest.mark.parametrize("size", [(400, 800), (800, 600), (1600, 500), (3840, 2160)])
def test_every_page_of_the_menu_is_whole_even_against_a_wall(size):
    player = Player()
    player.walk_toward((-0.7, -9.0), seconds=2)
    with open_offscreen(size, is_fine=False) as display:
        camera = GameCamera(display, player.game)
        panel = camera.view.root.find("panel")
        player.frame(commands={Command.MENU})
        for page in Page if size[0] < 2000 else (Page.NAME, Page.HELP):  # 4K is slow to draw
            player.game.menu.page = page
            player.frame()
            panel.stash()
            bare = np.asarray(camera.look("spawn"))
            panel.unstash()
            picture = np.asarray(camera.look("spawn"))
            picture = picture * (picture != bare).any(axis=2, keepdims=True)
            xs, ys = pictures.where(picture, (0x1D, 0x17, 0x13), tolerance=0)
            assert (xs.min() > 5, xs.max() < size[0] - 5) == (True, True)
            assert (ys.min() > 5, ys.max() < size[1] - 5) == (True, True)
            lettering, _ = pictures.where(picture, (0xF6, 0xF0, 0xE0), tolerance=40)
            assert xs.min() < lettering.min() < lettering.max() < xs.max()


def test_the_typeface_has_every_letter_that_the_menu_and_the_hints_use():
    panels = [game.panel(page) for page in Page for game in (new_game(), Wearer().game)]
    words = [cell.words for panel in panels for cell, _ in panel.cells()]
    letters = set("".join(words) + hud_text(new_game().client).hint) - {" "}
    font = ImageFont.truetype(resource("assets/fonts/Cabin-Bold.otf"), 40)
    missing = bytes(font.getmask("\u2212"))  # the true minus sign is one that it lacks
    assert [letter for letter in letters if bytes(font.getmask(letter)) == missing] == []


@pytest.mark.parametrize(("rules", "is_dimmed"), [("house", False), ("eight-ball", True)])
def test_the_board_is_dim_only_while_the_strip_may_lie_across_it(display, rules, is_dimmed):
    player = Player(f'rules = "{rules}"')
    camera, is_bright = GameCamera(display, player.game), []
    for _ in range(3):
        gold, _ = pictures.where(camera.look("scoreboard"), (0xF2, 0xC4, 0x6C))
        is_bright.append(len(gold) > 1000)
        player.key(Command.CUE)
    assert is_bright == [True, not is_dimmed, True]


def test_a_refereed_board_shows_the_turn_the_groups_and_the_verdict(display):
    scene = 'rules = "eight-ball"\ngroup = "solids"\n[balls]\n3 = [0, 0.4]\n8 = [1, 0]\n'
    game = new_game(scene + "10 = [0, 0]\n[[moves]]\nstrike = { aim = 0, speed = 1.2 }")
    camera = GameCamera(display, game)

    def look():
        picture = camera.look("scoreboard")
        turn_bar, _ = pictures.where(picture.crop((0, 180, 1280, 200)), (0xF2, 0xC4, 0x6C))
        verdict, _ = pictures.where(picture.crop((0, 450, 1280, 640)), (0xF6, 0xF0, 0xE0))
        return turn_bar.mean() > 640, len(verdict) > 5000, picture

    assert look()[:2] == (False, False)
    game.bar.finish_scene()
    is_second_players, has_verdict, picture = look()
    solid, stripe = (
        pictures.where(picture, c)[0] for c in ((0xD2, 0x22, 0x1C), (0x18, 0x46, 0xB8))
    )
    assert (is_second_players, has_verdict, solid.max() < 640 < stripe.min()) == (True, True, True)


@pytest.mark.parametrize(("guide", "lit"), [("off", 0), ("ghost-ball", 1)])
def test_the_guide_is_drawn_from_the_cue_ball_to_the_ghost_ball(display, guide, lit):
    player = Player("[balls]\ncue = [-0.6, 0]\n3 = [0.6, 0]", guide=guide)
    player.key(Command.CUE)
    player.wait(0.2)
    picture = np.asarray(GameCamera(display, player.game).look("overhead"))
    assert (picture[358:362, 420:840, 0].max(axis=0) > 100).mean() == lit


def test_an_off_centre_frustum_puts_a_ball_where_its_tangents_say(display):
    camera = GameCamera(display, new_game("[balls]\n3 = [0, 0]"))
    camera.update()
    camera.eye.look(Pose(Vec3(-0.5, -0.1, 0.1 + BALL_RADIUS)), Frustum(-0.9, 0.3, -0.5, 0.175))
    red, green, blue = np.moveaxis(np.asarray(pictures.snapshot(display), int), 2, 0)
    _, xs = np.nonzero((red > 2 * green + 20) & (red > 2 * blue) & (np.arange(720)[:, None] > 345))
    assert (xs.min() + xs.max()) / 2 == pytest.approx((0.9 - 0.2) / 1.2 * 1280, abs=3)


@pytest.mark.parametrize("name", ["meshes.npz", "wood.txo", "light.txo.pz"])
@pytest.mark.parametrize("kept", [None, 0, 40, 100_000])
def test_a_missing_or_cut_off_asset_is_named(display, name, kept, tmp_path, monkeypatch, capfd):
    whole = room._file
    if kept is not None:
        (tmp_path / name).write_bytes(whole(name).read_bytes()[:kept])
    monkeypatch.setattr(
        room, "_file", lambda file: tmp_path / file if file == name else whole(file)
    )
    with pytest.raises(UserError, match=f"{name}: it is missing or damaged"):
        BarView(new_game().state, display)
    assert capfd.readouterr() == ("", "")
