"""What a player is told, and offered, before a stroke; and what stays as it is during one."""

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import Pot, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.player.markers import MarkerKind
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.hud import hud_text
from tests.acceptance.desk_cue import aiming, ringed
from tests.support.seeing import words_of
from tests.support.wearer import RIGHT, Wearer

HEAD = (
    'rules = "eight-ball"\ngroup = "solids"\nplayers = ["Ann", "Bob"]\n[balls]\n11 = [-0.9, -0.4]\n'
)
OTHERS = HEAD + "8 = [0.9, -0.3]\n"
COMBINATION = OTHERS + "cue = [0, 0]\n3 = [0, 0.25]\n5 = [0, 0.5]"


def status(player):
    return hud_text(player.game.client).status


def test_the_offer_and_the_gauge_name_the_players_own_keys():
    player = aiming(COMBINATION)
    player.game.player.settings = Settings(keys={"accept_call": "n"})
    player.game.player.keyboard_letters = {"w": "z", "a": "q", "q": "a", "z": "w"}
    assert status(player).startswith("N: call a combination")
    assert hud_text(player.game.client).stroke.spin[1] == "ZQSD"


@pytest.mark.parametrize(("accepts", "shooter"), [(False, 2), (True, 1)])
def test_a_combination_is_offered_and_counts_only_once_it_is_accepted(accepts, shooter):
    player = aiming(COMBINATION)
    assert status(player).endswith("V: call a combination, for the 5 in the far side pocket")
    assert not ringed(player, MarkerKind.CALLED)
    if accepts:
        player.key(Command.ACCEPT_CALL)
        assert status(player).endswith("Call: the 5 in the far side pocket")
    player.frame(tip=(0, -2))
    player.shoot()
    assert Ball(5) not in player.game.match.state.in_play
    assert player.game.match.state.turn.player == shooter


@pytest.mark.parametrize(
    ("balls", "aim", "offer"),
    [
        (
            "cue = [0.5203, 0]\n3 = [0.4417, 0.2898]",
            105.2,
            "a bank, for the 3 in the near side pocket",
        ),
        (
            "cue = [0, -0.3]\n3 = [0, 0.5]\n12 = [0.3, 0.2]",
            270,
            "a kick, for the 3 in the near side pocket",
        ),
    ],
)
def test_a_bank_and_a_kick_are_offered_too(balls, aim, offer):
    player = aiming(OTHERS + balls, aim)
    assert status(player).endswith(f"V: call {offer}")
    assert player.game.player.cue.call is None


def test_an_accepted_call_can_be_taken_back():
    player = aiming(COMBINATION)
    player.key(Command.ACCEPT_CALL)
    player.key(Command.ACCEPT_CALL)
    assert player.game.player.cue.call is None
    assert "V: call" in status(player)


def test_the_back_trigger_accepts_an_offer_in_a_headset():
    wearer = Wearer(COMBINATION)
    wearer.squeeze(RIGHT)
    wearer.line_up(StrikeMove(90, 1.0, elevation=8))
    wearer.wait(1.0)
    assert words_of(wearer.game.state.signs.cue_hints).endswith(
        "Back trigger: call the combination"
    )
    wearer.set(RIGHT, trigger=1.0)
    assert wearer.game.player.cue.call == Pot(Ball(5), Pocket.SIDE_LEFT)


@pytest.mark.parametrize("guide", ["off", "full-paths"])
def test_a_double_hit_is_foretold_until_the_stroke_would_avoid_it(guide):
    player = aiming(OTHERS + "cue = [0, 0]\n3 = [0.062, 0]", guide=guide)
    assert "This would be a double hit" in player.game.notice
    assert (player.game.state.cue.guide_lines is None) == (guide == "off")
    for _ in range(130):
        player.frame(lift=1.0)
    player.wait(0.3)
    assert "double hit" not in player.game.notice
    player.key(Command.CENTRE_TIP)
    player.shoot()
    assert player.game.notice.startswith("Foul: the cue hit the cue ball twice.")


@pytest.mark.parametrize(
    ("three", "words"),
    [
        ((0.6, 0.6075), "The 3 is frozen to the rail"),
        ((0.6, 0.45715), "The cue ball is frozen to the 3"),
        ((0.6, 0.6065), ""),
    ],
)
def test_a_frozen_ball_that_matters_is_ringed_and_named(three, words):
    player = aiming(OTHERS + f"cue = [0.6, 0.4]\n3 = {list(three)}\n12 = [-0.5, 0.6075]")
    assert ringed(player, MarkerKind.FROZEN) == ([pytest.approx(three, abs=1e-4)] if words else [])
    assert words in player.game.notice
    assert ("frozen" in player.game.notice) == bool(words)


@pytest.mark.parametrize(
    "scene",
    [
        HEAD + "cue = [0, 0.1]\n8 = [0, 0.45]",
        OTHERS + "cue = [0, 0.1]\n3 = [0, 0.45]",
        'rules = "nine-ball"\n[balls]\ncue = [0, 0.1]\n1 = [0, 0.45]\n9 = [0.5, 0]',
    ],
)
def test_no_line_changes_between_the_stroke_and_the_verdict(scene):
    player = aiming(scene)
    board, count = player.game.state.board, len(player.game.match.state.in_play)
    player.frame(tip=(0, -4))
    player.key(Command.SHOOT)
    lines, counts = set(), set()
    while player.game.match.state.is_judging:
        assert (player.game.state.board.lines, player.game.state.board.sides) == (
            board.lines,
            board.sides,
        )
        lines.add(tuple(side.caption for side in hud_text(player.game.client).strip.sides))
        counts.add(len(player.game.match.state.in_play))
        player.frame()
    assert (len(lines), counts) == (1, {count, count - 1})
