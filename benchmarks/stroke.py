"""How well unsteady hands can aim in a headset, by each scheme; and where the player is stood.

Run it with `python -m benchmarks.stroke [SHOTS]`. It exits 1 if a target is missed.
"""

import math
import random
import sys
from collections.abc import Mapping
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.figures import interval, judge
from benchmarks.unsteady_player import UnsteadyPlayer
from billiards_vr import Position, Strike
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.events import EventKind
from billiards_vr.model.frames import Command
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.opponent.pot_lines import ahead, is_on_the_cloth, line_to
from billiards_vr.player.stance import DISTANCE
from billiards_vr.storage.settings.values import Aiming
from tests.support.wearer import LEFT, Wearer

SHOTS, LAYOUTS, SPEED = 100, 1000, 2.0
AIM_TARGET = 0.04  # degrees

_POCKET, _THREE = Pocket.FOOT_LEFT, Ball("3")


class AimingSetup(NamedTuple):
    aiming: Aiming
    is_one_handed: bool = False
    is_seated: bool = False
    tries_again: bool = False
    pot_target: float | None = None


WAYS = {
    "Planted bridge": AimingSetup(Aiming.PLANTED_BRIDGE, pot_target=0.9),
    "  one-handed": AimingSetup(Aiming.PLANTED_BRIDGE, is_one_handed=True, pot_target=0.8),
    "  seated": AimingSetup(Aiming.PLANTED_BRIDGE, is_seated=True, pot_target=0.8),
    "  one-handed and seated": AimingSetup(Aiming.PLANTED_BRIDGE, True, True, pot_target=0.8),
    "Locked line": AimingSetup(Aiming.LOCKED_LINE),
    "  locking anew until it looks right": AimingSetup(Aiming.LOCKED_LINE, tries_again=True),
}


class PotResult(NamedTuple):
    error: float
    """Degrees, of the cue ball's way to the ball. It is infinite if it never got there."""
    has_dropped: bool


def plain_pot(rng: random.Random) -> tuple[Point, Point, float]:
    """The cue ball, a ball 1 m from it and from the corner, and the best heading, with throw."""
    while True:
        ball = ahead(NINE_FOOT.holes[_POCKET], math.radians(rng.uniform(195, 225)), 1.0)
        line = line_to(NINE_FOOT, _POCKET, ball)
        assert line is not None
        cue = ahead(ball, line.heading + math.radians(rng.uniform(-30, 30)), -1.0)
        if is_on_the_cloth(NINE_FOOT, (cue[0] * 1.1, cue[1] * 1.1)):
            break
    start = Position(rules="practice", balls={"cue": cue, 3: ball})
    aims = [math.degrees(bearing(cue, line.ghost)) + step / 200 for step in range(-70, 71)]
    shots = start.play_many([Strike(aim % 360, SPEED) for aim in aims])
    good = [aim for aim, shot in zip(aims, shots, strict=True) if "3" not in shot.after.balls]
    return cue, ball, math.radians(median(good))


def attempt(way: AimingSetup, seed: int) -> PotResult:
    cue, ball, heading = plain_pot(rng := random.Random(seed))
    scene = f'rules = "practice"\n[balls]\ncue = {list(cue)}\n3 = {list(ball)}'
    height = 1.15 if way.is_seated else 1.7
    wearer = Wearer(scene, height, aiming=way.aiming, seated=way.is_seated)
    wearer.lost = {LEFT} if way.is_one_handed else set()
    player = UnsteadyPlayer(wearer, heading, rng)
    player.play(SPEED, way.tries_again)
    for _ in range(40):
        wearer.frame(seconds=0.1)
    wearer.game.client.close()
    wearer.game.bar.close()
    hits = [event for event in wearer.events if event.kind is EventKind.BALL]
    has_dropped = any(event.ball is _THREE and event.other == _POCKET for event in wearer.events)
    return PotResult(player.error_of(hits[0].at) if hits else math.inf, has_dropped)


def aiming(shots: int) -> Mapping[str, bool]:
    results = {}
    for name, way in WAYS.items():
        tries = [attempt(way, seed) for seed in range(shots)]
        deviation = math.sqrt(fmean(one.error**2 for one in tries))
        dropped = sum(one.has_dropped for one in tries)
        low, high = interval(dropped, shots)
        print(f"{name:36}{deviation:6.3f} deg  {dropped} of {shots} drop ({low:.0%} to {high:.0%})")
        if way.pot_target:
            results[f"{name.strip()}: pots"] = dropped >= way.pot_target * shots
        if way is WAYS["Planted bridge"]:
            results[f"{name}: aim"] = deviation <= AIM_TARGET
    return results


def stances() -> Mapping[str, bool]:
    wearer, rng = Wearer('rules = "practice"'), random.Random(1)
    errors: list[tuple[float, float]] = []
    while len(errors) < LAYOUTS:
        x, y = NINE_FOOT.open_half_size
        cue, ball = ((rng.uniform(-x, x), rng.uniform(-y, y)) for _ in range(2))
        if math.dist(cue, ball) > NINE_FOOT.balls.diameter:
            wearer.game.match.rearrange({Ball("cue"): cue, _THREE: ball})
            wearer.frame()
            wearer.frame(Command.GO_TO_CUE_BALL)
            off = math.remainder(wearer.game.player.head.heading - bearing(cue, ball), math.tau)
            away = math.dist(wearer.place, ahead(cue, bearing(cue, ball), -DISTANCE))
            errors.append((abs(math.degrees(off)), away))
    degrees, metres = map(max, zip(*errors, strict=True))
    words = f"Worst of {LAYOUTS:,} stances: {degrees:.2f} deg, {metres * 100:.1f} cm"
    return {words: degrees < 5 and metres < 0.1}


def guide_lag(scene: str) -> list[int]:
    """For each of some sudden turns of the cue: the frames until the ghost ball has followed."""
    wearer, lags = Wearer(scene, cue_smoothing=0), []
    wearer.squeeze(1)
    for step in range(-10, 11):
        wearer.line_up(StrikeMove(step / 5 % 360, SPEED, elevation=5), seconds=0)
        for frames in range(90):
            lines = wearer.game.state.cue.guide_lines
            seen = lines and lines.ghost and bearing(wearer.ball("cue").plan, lines.ghost.plan)
            if isinstance(seen, float) and abs(math.degrees(seen) - step / 5) < 0.05:
                lags.append(frames)
                break
            wearer.frame()
        else:
            lags.append(90)
    return lags


def main() -> int:
    for name, scene in {
        "two balls": "[balls]\ncue = [-0.6, 0]\n3 = [0.4, 0]",
        "a break": "",
    }.items():
        lags = guide_lag(scene)
        print(
            f"The guide follows the cue, at {name}: median {median(lags)} frames, most {max(lags)}"
        )
    return judge({**aiming(int(sys.argv[1]) if sys.argv[1:] else SHOTS), **stances()})


if __name__ == "__main__":
    sys.exit(main())
