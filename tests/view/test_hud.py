"""What lies over the desktop's picture, read from its pixels."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.ui.headlines import Headline, Tone
from billiards_vr.ui.hud import HudText, hud_text
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.gauge import CROSSHAIR, TIP_DOT
from billiards_vr.view.hud import Hud
from billiards_vr.view.palette import BAIZE, GOLD, OXBLOOD
from tests.support import pictures
from tests.support.player import Player

pytestmark = pytest.mark.usefixtures("opengl")

MATCH = f"""rules = "eight-ball"
group = "solids"
players = ["{"W" * 20}", "Bob"]
race = 99
[balls]
cue = [0, 0]
3 = [0, 0.4]
8 = [1, 0]
10 = [1, 0.3]
"""
FOUL = Headline("the 10 was hit first.", f"{'W' * 20} has ball in hand.", Tone.FOUL, "Foul")
BLANK = (255, 0, 255)


def rgb(code):
    return tuple(bytes.fromhex(code[1:]))


def aiming(is_overhead=False, **settings):
    player = Player(MATCH, **settings)
    player.key(Command.CUE)
    if is_overhead:
        player.key(Command.OVERHEAD)
    player.frame(tip=(2, 3))
    return player


def busiest(player):
    return replace(
        hud_text(player.game.client), headline=FOUL, warning="The cue ball would go down."
    )


def drawn(size, *texts):
    with open_offscreen(size, is_fine=False) as display:
        display.output.set_clear_color((1, 0, 1, 1))
        hud, found = Hud(display.output), []
        for text in texts:
            hud.show(text, size)
            found.append(pictures.snapshot(display))
        return found


def covered(picture):
    return (np.asarray(picture) != BLANK).any(axis=2)


@pytest.mark.parametrize("size", [(420, 700), (640, 360), (800, 600), (2560, 1440)])
@pytest.mark.parametrize(("is_overhead", "figures"), [(False, "off"), (True, "mph")])
def test_no_part_overlaps_another_or_leaves_the_window(size, is_overhead, figures):
    with open_offscreen(size, is_fine=False) as display:
        hud = Hud(display.output)
        hud.show(busiest(aiming(is_overhead, exact_figures=figures)), size)
        boxes = [
            plaque.find("drawn/tiles").get_tight_bounds(hud.root)
            for plaque in hud.root.find_all_matches("plaque")
            if not plaque.is_hidden()
        ]
    assert len(boxes) == 7
    for low, high in boxes:
        assert (min(low.x, low.z) >= 0, high.x <= size[0], high.z <= size[1]) == (True,) * 3
    for (a_low, a_high), (b_low, b_high) in combinations(boxes, 2):
        shared = (min(a_high[i], b_high[i]) - max(a_low[i], b_low[i]) for i in (0, 2))
        assert min(shared) < 0


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (1280, 800), (2100, 900)])
def test_from_overhead_nothing_covers_the_cloth_or_a_pocket(size):
    player = aiming(is_overhead=True, exact_figures="mph")
    [picture] = drawn(size, busiest(player))
    view, table = player.game.state.viewpoint, player.game.match.state.table
    across, up = view.tangents(size)
    x, y = np.max(list(table.holes.values()), axis=0) + table.hole_radius

    def pixel(x, y):
        ahead, left, above = view.eye.inverse.place(Pose(Vec3(x, y))).position
        return round(size[0] * (1 - left / ahead / across) / 2), round(
            size[1] * (1 - above / ahead / up) / 2
        )

    (left, top), (right, bottom) = pixel(-x, y), pixel(x, -y)
    assert (right - left > size[0] / 2, covered(picture).mean() > 0.05) == (True, True)
    assert not covered(picture)[top:bottom, left:right].any()


def test_the_tip_diagram_keeps_both_hairs_at_every_size():
    text = HudText(stroke=hud_text(aiming().game.client).stroke)
    with open_offscreen((400, 400), is_fine=False) as display:
        hud = Hud(display.output)
        # The diagram is in the corner, so a window of any size can be drawn in a small buffer.
        for height in (*range(200, 760, 31), 1080, 1440):
            hud.show(text, (2 * height, height))
            lens = hud.root.find("hud").node().get_lens()
            lens.set_film_size(400, 400)
            lens.set_film_offset(200, 200)
            picture = pictures.snapshot(display)
            xs, ys = pictures.where(picture, rgb(CROSSHAIR))
            ball = np.ptp(pictures.where(picture, rgb(TIP_DOT))[0]) * 5
            assert min(np.bincount(xs).max(), np.bincount(ys).max()) > ball > 0, height


def test_the_dot_is_where_the_tip_is_and_the_bar_fills_with_the_speed():
    player = aiming()
    first = HudText(stroke=hud_text(player.game.client).stroke)
    player.frame(tip=(-4, -6), power=40)
    dots, lit = [], []
    for picture in drawn((1280, 720), first, HudText(stroke=hud_text(player.game.client).stroke)):
        dots.append([np.mean(along) for along in pictures.where(picture, rgb(TIP_DOT))])
        bar = np.asarray(picture)[:, 1240]
        lit.append(((bar.max(axis=1) > 160) & (bar[:, 2] < 130)).sum())
    assert (dots[1][0] < dots[0][0] - 15, dots[1][1] > dots[0][1] + 25) == (True, True)
    assert lit[1] / lit[0] == pytest.approx(6.0 / 2.0, rel=0.15)


def test_a_pot_a_foul_and_a_win_each_have_a_colour_of_their_own():
    pot = Headline("The 5 went down.", "Ann takes solids.", Tone.POT, balls=(Ball(5),))
    win = Headline("Ann wins the rack", "The 8 went down as called.", Tone.WIN)
    news = [HudText(headline=headline) for headline in (pot, FOUL, win, Headline("A safety."))]
    colours = [
        [len(pictures.where(picture, rgb(paint))[0]) > 500 for paint in (BAIZE, OXBLOOD, GOLD)]
        for picture in drawn((1280, 720), *news)
    ]
    assert colours == np.eye(4, 3, dtype=bool).tolist()


def test_the_strip_lights_the_shooter_and_puts_each_ball_on_its_own_side():
    strip = hud_text(aiming().game.client).strip
    passed = strip._replace(sides=tuple(s._replace(is_up=not s.is_up) for s in strip.sides))
    first, second = drawn((1280, 720), HudText(strip=strip), HudText(strip=passed))
    assert pictures.where(first, rgb(GOLD))[0].max() < 400
    assert pictures.where(second, rgb(GOLD))[0].min() > 880
    three, ten = (pictures.where(first, c, 12)[0] for c in ((0xD2, 0x22, 0x1C), (0x18, 0x46, 0xB8)))
    assert three.max() < 640 < ten.min()
