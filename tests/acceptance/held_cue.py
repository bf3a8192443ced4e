"""Lines a cue up in a headset, and swings it."""

import math
import random

import pytest

from billiards_vr.model.moves import StrikeMove
from billiards_vr.storage.settings.values import Aiming
from tests.support.wearer import LEFT, RIGHT, Wearer

TABLE = "[balls]\ncue = [-0.8, 0]\n3 = [0.5, 0]\n11 = [-0.8, -0.4]"
AIMED = StrikeMove(aim=3.0, speed=2.0, side=0.2, top=-0.3, elevation=5.0)
GAP = 0.15
either_way = pytest.mark.parametrize("aiming", Aiming)
STRAIGHT = StrikeMove(0.0, 2.0, elevation=4.0)


def addressing(scene=TABLE, is_locked=True, **settings):
    wearer = Wearer(scene, **settings)
    wearer.squeeze(RIGHT)
    wearer.line_up(AIMED, GAP)
    wearer.set(LEFT, trigger=float(is_locked))
    return wearer


def pendulum(time, speed=2.0):
    """Fastest as it reaches the ball, and still again as far beyond."""
    return GAP * (1 - math.cos(min(math.pi, time * speed / GAP)))


def swing(wearer, motion, rate=90, offset=0.0, hitch=0.0, noise=0.0):
    time, rng, has_hitched = -0.1 - offset, random.Random(rate), False
    while time < 0.6:
        is_due = not has_hitched and motion(max(0.0, time + hitch * 0.6)) > GAP
        seconds, has_hitched = (hitch if is_due and hitch else 1 / rate), has_hitched or is_due
        time += seconds
        wearer.push(motion(max(0.0, time)) + rng.gauss(0, noise), seconds)


def lined_up(strike=STRAIGHT, scene=TABLE, **settings):
    wearer = Wearer(scene, **settings)
    wearer.squeeze(RIGHT)
    wearer.line_up(strike, GAP, seconds=0.3)
    return wearer


def address(wearer):
    return wearer.game.player.cue.address
