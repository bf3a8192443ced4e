"""A headset's frame leaves work out while nothing happens, and the player misses nothing by it."""

import random

import pytest

from billiards_vr.model.frames import Command
from billiards_vr.player import hand
from billiards_vr.storage.settings.values import Skill
from tests.support.wearer import LEFT, RIGHT, Wearer

CONTROLS = (
    {"stick": (1.0, 0.0)},
    {"stick": (0.0, 1.0)},
    {"stick": (0.2, 0.0)},
    {"grip": 1.0},
    {"grip": 0.5},
    {"trigger": 1.0},
    *[{"stick": (0.0, 0.0), "grip": 0.0, "trigger": 0.0}] * 8,
)


def fidget(seed):
    """Returns what became of the player in each frame."""
    rng, seen = random.Random(seed), []
    wearer = Wearer(smooth_movement=seed % 2 == 1, smooth_turning=seed % 3 == 1)
    player = wearer.game.player
    wearer.aim_arc(RIGHT, 0, -30)
    for _ in range(600):
        side, luck = rng.choice((LEFT, RIGHT)), rng.random()
        wearer.hands[side] = wearer.hands[side]._replace(**rng.choice(CONTROLS))
        wearer.lost = {side} if luck < 0.05 else set()
        commands = [Command.CUE] if player.cue.is_up and luck > 0.8 else []
        for _ in range(rng.randint(1, 3)):
            wearer.frame(*commands, is_paused=0.5 < luck < 0.53)
            seen.append((player.walker.spot, player.travel.arc, player.cue.back_hand))
            commands = []
    player.close()
    wearer.game.bar.close()
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_skipping_the_work_for_an_idle_hand_changes_nothing(seed, monkeypatch):
    seen = fidget(seed)
    assert all(len(set(each)) > 2 for each in zip(*seen, strict=True))
    monkeypatch.setattr(hand, "_AT_REST", -1.0)  # so that no hand is ever idle
    assert fidget(seed) == seen


def test_news_is_up_in_the_next_frame_and_goes_within_a_tenth_of_a_second_of_its_time():
    wearer = Wearer(learned=list(Skill))
    client = wearer.game.client
    for frames in range(1, 7):
        wearer.wait(frames / 90)
        client.report("The disk is full.")
        wearer.frame()
        assert client.signs.state.news
        client.line.age(1000.0)
        wearer.wait(0.1)
        assert not client.signs.state.news
