"""Chooses a shot at three-cushion, for how often it scores with the player's own stroke error.

So a wide path beats a narrow one, and one that risks a kiss loses to one that does not.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import fmean

from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent import aiming
from billiards_vr.opponent.levels import Ability, Slip, slips
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.three_cushion.scouting import Scout, scores
from billiards_vr.opponent.three_cushion.sweeps import FARTHEST_TIP, Sweeps
from billiards_vr.opponent.three_cushion.worth import visit
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.shot import Shot
from billiards_vr.rules.still_table import StillTable

# The shares of the budget that may be gone by the end of each stage.
_FOR_SWEEPS, _FOR_GAPS, _FOR_ANY_POINT = 0.3, 0.48, 0.9
_STROKES_IN_A_SWEEP = 4
_ROUNDS, _FIRST_SAMPLES = 4, 4
_SURVIVING = 0.4  # the share that goes on to the next round
_NEAR_MISSES = 6  # that are tried when nothing scores as it is meant
_FEWEST_TO_CENTRE = 3  # strokes that scored


@dataclass
class _Line:
    """A way to score, and how strokes along it have fared."""

    strike: StrikeMove
    meant: Trial
    values: list[float] = field(default_factory=list)
    scored: list[StrikeMove] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return fmean(self.values) if self.values else 0.0


class CaromSearch:
    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        self._position, self._ability, self._trials, self._rng = position, ability, trials, rng
        self._began_at = trials.count

    def best(self) -> Idea:
        line = self._play_off(self._scout())
        return Idea(kind_of(line.meant.shot), self._position, line.strike)

    def _scout(self) -> list[_Line]:
        position = self._position
        scout = Scout(position, self._trials)
        sweeps = iter(Sweeps(position, self._ability, self._trials, self._rng))
        while not (scout.hits or scout.misses) or self._may_spend(_FOR_SWEEPS):
            scout.play(next(sweeps), _STROKES_IN_A_SWEEP)
        while self._may_spend(_FOR_GAPS if scout.hits else _FOR_ANY_POINT):
            if scout.has_a_gap:
                scout.close_the_best_gap()
            else:
                scout.play(next(sweeps), _STROKES_IN_A_SWEEP)
        nearest = (
            scout.hits
            or sorted(
                scout.misses, key=lambda probe: (bool(probe.trial.ruling.foul), probe.nearest_miss)
            )[:_NEAR_MISSES]
        )
        return [_Line(probe.strike, probe.trial) for probe in nearest]

    def _play_off(self, lines: list[_Line]) -> _Line:
        """Drop the worse, round by round. In each, all get the same slips, so none wins by luck."""
        survivors = self._left // ((_ROUNDS - 1) * _FIRST_SAMPLES)
        for rounds_left in range(_ROUNDS, 0, -1):
            lines = sorted(lines, key=lambda line: line.mean, reverse=True)[: max(2, survivors)]
            if rounds_left < _ROUNDS:
                for line in lines:
                    self._centre(line)
            share = rounds_left - (rounds_left == _ROUNDS)  # the first round has a third
            if len(lines) > 1 or rounds_left > 1:
                slipped = self._slips(self._left // (share * len(lines)))
                for line in lines:
                    self._sample(line, slipped)
            survivors = int(len(lines) * _SURVIVING)
        return max(lines, key=lambda line: line.mean)

    def _slips(self, count: int) -> list[Slip]:
        """In opposite pairs, so that a few show both edges of a shot."""
        drawn = islice(slips(self._rng), max(0, count + 1) // 2)
        return [each for slip in drawn for each in (slip, Slip(*(-part for part in slip)))][:count]

    def _sample(self, line: _Line, slipped: Sequence[Slip]) -> None:
        position, ability = self._position, self._ability
        for slip in slipped:
            strike = ability.error.spoil(line.strike, slip, position.cue_radius)
            trial = self._trials.play(position, strike)
            value = visit(trial.after, position.turn.player, ability)
            if scores(trial):
                is_showy = kind_of(trial.shot) is not ShotKind.CAROM
                # A point that reaches the target hands the table over, and is no worse for it.
                value = 1 + abs(value) + 4 * ability.flair * is_showy
                line.scored.append(strike)
            line.values.append(value)

    def _centre(self, line: _Line) -> None:
        """Move a stroke to the middle of those that scored, since it may lie at their edge."""
        if not (_FEWEST_TO_CENTRE <= len(line.scored) < len(line.values) and self._left > 0):
            return
        old, scored = line.strike, line.scored
        turn = fmean(math.remainder(strike.aim - old.aim, 360) for strike in scored)
        side, top = fmean(s.side for s in scored), fmean(s.top for s in scored)
        scale = FARTHEST_TIP / max(FARTHEST_TIP, math.hypot(side, top))
        speed = round(fmean(strike.speed for strike in scored), 2)
        stroke = replace(old, speed=speed, side=round(scale * side, 2), top=round(scale * top, 2))
        strike = aiming.aim_along(stroke, math.radians(old.aim + turn), self._position)
        if scores(trial := self._trials.play(self._position, strike)):
            line.strike, line.meant = strike, trial

    @property
    def _left(self) -> int:
        return self._ability.budget - (self._trials.count - self._began_at)

    def _may_spend(self, share: float) -> bool:
        return self._left >= max((1 - share) * self._ability.budget, _STROKES_IN_A_SWEEP)


def kind_of(shot: Shot) -> ShotKind:
    """A ticky goes off a cushion, a ball and the same cushion again."""
    cue_ball, touches = shot.cue_ball, (EventKind.BALL, EventKind.CUSHION)
    own = [e for e in shot.events if e.kind in touches and cue_ball in (e.ball, e.other)][:3]
    if not own or own[0].kind is EventKind.BALL:
        return ShotKind.CAROM
    is_a_ticky = len(own) == 3 and own[1].kind is EventKind.BALL and own[0].other == own[2].other
    return ShotKind.TICKY if is_a_ticky else ShotKind.CUSHION_FIRST
