"""Whether the coach's review finds a blunder that is planted in a rack of eight-ball.

Run it with `python -m benchmarks.review [RACKS]`. It exits 1 if the target is missed.
"""

import random
import sys
import time
from contextlib import closing
from dataclasses import replace
from itertools import islice
from statistics import fmean, median

from benchmarks.figures import interval, judge
from billiards_vr.api.self_play import openings, play_a_rack
from billiards_vr.match.match import Match
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import Computer, Level
from billiards_vr.opponent import routes
from billiards_vr.opponent.levels import COACH
from billiards_vr.opponent.planner import Planner, position_of
from billiards_vr.opponent.plans import Attempt, Decision
from billiards_vr.opponent.review import costliest
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.scene import Bot, Scene

RACKS, TARGET, SEED = 100, 0.9, 20
LEVELS = Level.STRONG, Level.CASUAL

_EASY = 0.9  # a pot's chance, by geometry
_ASTRAY = 8.0, 15.0  # degrees


class BlunderingPlanner(Planner):
    """Player 1 sends one easy pot of each rack astray. It keeps that player's shots."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self._rng = rng
        self.begin()

    def begin(self) -> None:
        self.shots: list[tuple[Scene, StrikeMove]] = []
        self.planted: int | None = None
        self._easy_pots_first = self._rng.randrange(3)

    def decide(self, scene: Scene, level: Computer | Bot) -> Decision:
        decision, position = super().decide(scene, level), position_of(scene, scene.table)
        if position.turn.player != 1 or position.turn.is_break or not isinstance(decision, Attempt):
            return decision
        position = position.with_the_cue_ball_at(decision.plan.place or position.cue_place)
        pots = routes.straight_pots(position, COACH.error.spread(position.cue_radius))
        if any(pot.pot == decision.plan.pot and pot.chance > _EASY for pot in pots):
            self._easy_pots_first -= 1
            if self._easy_pots_first == -1:
                off = self._rng.choice((-1, 1)) * self._rng.uniform(*_ASTRAY)
                astray = replace(decision.strike, aim=(decision.strike.aim + off) % 360)
                decision, self.planted = replace(decision, strike=astray), len(self.shots)
        self.shots.append((replace(scene, balls=position.balls), decision.strike))
        return decision


def main() -> int:
    racks, rules = int(sys.argv[1]) if sys.argv[1:] else RACKS, GAMES["eight-ball"]
    found: list[bool] = []
    seconds, counts = [], []
    with Match(Scene()) as match, closing(BlunderingPlanner(random.Random(SEED))) as planner:
        for opening in islice(openings(LEVELS, rules, NINE_FOOT, SEED), 3 * racks):
            planner.begin()
            play_a_rack(match, planner, LEVELS, opening, SEED)
            if planner.planted is not None:
                start = time.process_time()
                reviews = [planner.review(*shot) for shot in planner.shots]
                seconds.append(time.process_time() - start)
                counts.append(len(reviews))
                found.append(planner.planted in costliest(enumerate(reviews)))
            if len(found) == racks:
                break
    low, high = interval(sum(found), len(found))
    print(f"A rack has {fmean(counts):.1f} shots to review, which takes {median(seconds):.1f} s")
    share = f"{sum(found)} of {len(found)} ({low:.0%} to {high:.0%})"
    words = f"The blunder is among the three costliest shots: {share}"
    return judge({words: len(found) == racks and fmean(found) >= TARGET})


if __name__ == "__main__":
    sys.exit(main())
