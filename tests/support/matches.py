"""Matches that are under way, and the result card that follows one."""

from billiards_vr.ui.actions import Page

SOLIDS = """
rules = "eight-ball"
group = "solids"
players = ["Ann", "Bob"]
[balls]
cue = [0, 0.1]
3 = [0, 0.45]
8 = [0.635, 0]
11 = [-0.6, -0.4]
"""
AN_EASY_POT = "[balls]\ncue = [0.05, 0.15]\n3 = [0, 0.5]\n8 = [1.1, 0.5]\n11 = [-0.6, -0.4]\n"
MY_TURN = f'rules = "eight-ball"\ngroup = "solids"\nopponent = "casual"\n{AN_EASY_POT}[state]\n'
COMPUTERS_TURN = MY_TURN.replace("solids", "stripes") + "player = 2\n"


def words(player):
    return [cell.words for cell, _ in player.game.menu.panel.cells()]


def at_the_card(player):
    player.wait_until(lambda: player.game.menu.page is Page.RESULT, at_most=3)
    return player
