"""Finds strokes that score: it plays sweeps, and then aims between two misses on either side."""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from billiards_vr.model.caroms import CUSHIONS, carom_of
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.opponent import aiming
from billiards_vr.opponent.three_cushion.sweeps import Sweep
from billiards_vr.opponent.three_cushion.unfolding import Copy, UnfoldedPath
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.still_table import StillTable

_MOST_CUSHIONS = 6
_MOST_RETRIES = 2
_AFTER_A_MISS = 0.5  # how much of its promise a gap keeps


@dataclass(frozen=True)
class Probe:
    """One stroke of a sweep, as it is meant."""

    sweep: Sweep
    heading: float
    strike: StrikeMove
    trial: Trial
    path: UnfoldedPath | None
    """From the sweep's first ball, if it hit that, until it next touched a ball."""
    scoring_copies: list[Copy]

    @property
    def nearest_miss(self) -> float:
        path, mark = self.path, self.sweep.mark
        misses = (path.miss(mark, copy) for copy in self.scoring_copies) if path else ()
        return min((abs(miss) for miss in misses if miss is not None), default=math.inf)


@dataclass(frozen=True, order=True)
class _Gap:
    """Between two probes that pass either side of the mark. The widest shot sorts first."""

    slope: float
    """Metres of miss for each radian of aim."""
    heading: float
    ends: tuple[Probe, Probe] = field(compare=False)
    copy: Copy = field(compare=False)
    retries: int = field(compare=False)


def scores(trial: Trial) -> bool:
    return not trial.ruling.foul and carom_of(trial.shot.cue_ball, trial.shot.events).scores


class Scout:
    def __init__(self, position: StillTable, trials: Trials) -> None:
        self._position, self._trials = position, trials
        self._gaps: list[_Gap] = []
        self.hits: list[Probe] = []
        self.misses: list[Probe] = []

    @property
    def has_a_gap(self) -> bool:
        return bool(self._gaps)

    def play(self, sweep: Sweep, strokes: int) -> None:
        low, high = sweep.headings
        probes = [
            self._probe(sweep, low + (high - low) * n / (strokes - 1)) for n in range(strokes)
        ]
        for one, other in pairwise(probes):
            for copy in dict.fromkeys((*one.scoring_copies, *other.scoring_copies)):
                self._note_gap(one, other, copy, retries=0)

    def close_the_best_gap(self) -> None:
        gap = heapq.heappop(self._gaps)
        probe = self._probe(gap.ends[0].sweep, gap.heading)
        for end in gap.ends if gap.retries < _MOST_RETRIES else ():
            self._note_gap(end, probe, gap.copy, gap.retries + 1)

    def _note_gap(self, one: Probe, other: Probe, copy: Copy, retries: int) -> None:
        if not (one.path and other.path) or scores(one.trial) or scores(other.trial):
            return
        first, second = (path.miss(one.sweep.mark, copy) for path in (one.path, other.path))
        if first and second and first * second < 0 and (span := other.heading - one.heading):
            slope = abs((second - first) / span) / _AFTER_A_MISS**retries
            heading = one.heading + span * first / (first - second)
            heapq.heappush(self._gaps, _Gap(slope, heading, (one, other), copy, retries))

    def _probe(self, sweep: Sweep, heading: float) -> Probe:
        strike = aiming.aim_along(sweep.stroke, heading, self._position)
        trial = self._trials.play(self._position, strike)
        cushions, path = next(self._paths(sweep, trial), (0, None))
        copies = path.copies[max(0, CUSHIONS - cushions) : _MOST_CUSHIONS + 1] if path else []
        probe = Probe(sweep, heading, strike, trial, path, copies)
        (self.hits if scores(trial) else self.misses).append(probe)
        return probe

    def _paths(self, sweep: Sweep, trial: Trial) -> Iterator[tuple[int, UnfoldedPath]]:
        """The probe's path, if it has one, with the number of cushions that came before it."""
        cue_ball, table = self._position.cue_ball, self._position.table
        if trial.ruling.foul:
            return
        start, before, cushions = None if sweep.first else self._position.cue_place, 0, []
        end = trial.shot.after[cue_ball]
        for event in trial.shot.events:
            if event.kind is EventKind.CUSHION and event.ball is cue_ball:
                cushions.append(event)
            elif event.kind is EventKind.BALL and cue_ball in (event.ball, event.other):
                if start:
                    end = event.at.plan
                    break
                if event.other != sweep.first:
                    return
                start, before, cushions = event.at.plan, len(cushions), []
        if start:
            yield before, UnfoldedPath(table, start, cushions, end)
