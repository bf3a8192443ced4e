"""The wall screens, in a real window."""

import json
import math

from billiards_vr.model.layout import FurnitureKind
from billiards_vr.storage.saves import data_folder
from tests.support.nine_foot import LAYOUT
from tests.support.window import SPAWN, Gaze, Window


def pixel_at(x, y):
    """From a place on the face of a screen that has been stepped up to."""
    return round(640 + 1097 * x), round(336 - 1097 * y)


def click(window, x, y):
    window.xdotool("mousemove", *pixel_at(x, y), "click", 1, "sleep", 1)


def is_gold_at(x, y):
    return lambda picture: math.dist(picture.getpixel(pixel_at(x, y)), (232, 188, 104)) < 8


def saved(name):
    path = data_folder() / "screens" / f"{name}.json"
    return json.loads(path.read_text()) if path.exists() else {}


def walk_up_to(window, kind):
    def is_there(_):
        window.xdotool("keydown", "w", "sleep", 0.8, "keyup", "w", "click", 1, "sleep", 1.5)
        return is_gold_at(-0.07, 0.165)(window.picture())

    x, y = LAYOUT.the(kind).at
    Gaze(window).turn(math.atan2(y - SPAWN.at[1], x - SPAWN.at[0]), 0.0)
    window.wait_for(is_there)


def test_a_player_walks_up_and_bowls_a_ball(x_display):
    with Window(x_display, "--desktop", "--seed", "1") as window:
        walk_up_to(window, FurnitureKind.BOWLING_SCREEN)
        click(window, 0.2, -0.113)  # Start
        window.wait_for(is_gold_at(0.33, -0.125))
        click(window, 0.4, -0.125)  # Bowl
        window.wait_for(lambda _: saved("bowling")["deliveries"])
    assert saved("bowling")["deliveries"][0] >= 4


def test_a_player_walks_up_and_asks_for_a_card(x_display):
    with Window(x_display, "--desktop", "--seed", "1") as window:
        walk_up_to(window, FurnitureKind.GO_FISH_SCREEN)
        click(window, 0.2, -0.175)  # Start
        window.wait_for(is_gold_at(-0.485, -0.245))  # the player's name, once the deal is over
        click(window, 0.0, -0.17)
        click(window, 0.21, 0.25)
        window.wait_for(lambda _: saved("go-fish")["game"]["rounds"])
    first = saved("go-fish")["game"]["rounds"][0]
    assert (first["fisher"], first["target"]) == ("Player 1", "Computer 2")
