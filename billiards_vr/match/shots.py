"""Follows a shot while it runs, and keeps a record of it afterwards."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point
from billiards_vr.physics.world import World
from billiards_vr.rules.shot import Shot
from billiards_vr.rules.still_table import StillTable

_MOST_SHOTS = 1000  # a practice table may be played on for days


@dataclass(frozen=True)
class ShotRecord:
    player: str
    """The shooter's name."""
    position: StillTable
    """Before the stroke."""
    stroke: StrikeMove | LaunchMove
    ruling: Ruling
    """How the game stood after it."""
    has_sunk: bool

    @property
    def side(self) -> int:
        return self.position.turn.player

    @property
    def is_a_pot(self) -> bool:
        """Whether it scored, as a carom does too; or legally sank a ball, and kept the table."""
        before, after = self.position.turn, self.ruling.turn
        if self.position.rules.is_for_points:
            return after.points[self.side - 1] > before.points[self.side - 1]
        is_fair = not (self.ruling.foul or self.ruling.is_rerack)
        return self.has_sunk and is_fair and after.player == self.side


class ShotLog(deque[ShotRecord]):
    """The shots since a game was loaded, the oldest first. They may span several matches."""

    def __init__(self) -> None:
        super().__init__(maxlen=_MOST_SHOTS)
        self._before_the_rack: ShotRecord | None = None  # the last shot before this one began
        self._before_the_match: ShotRecord | None = None

    @property
    def of_the_rack(self) -> list[ShotRecord]:
        return self._after(self._before_the_rack)

    @property
    def of_the_match(self) -> list[ShotRecord]:
        return self._after(self._before_the_match)

    def end_the_rack(self, ends_the_match: bool) -> None:
        self._before_the_rack = self[-1] if self else None
        if ends_the_match:
            self._before_the_match = self._before_the_rack

    def take_back(self, count: int) -> None:
        for _ in range(min(count, len(self))):
            self.pop()

    def _after(self, last: ShotRecord | None) -> list[ShotRecord]:
        return list(takewhile(lambda shot: shot is not last, reversed(self)))[::-1]


class RunningShot:
    def __init__(self, player: str, position: StillTable, stroke: StrikeMove | LaunchMove) -> None:
        self._player, self.position, self.stroke = player, position, stroke
        self._events: list[Event] = []
        self._farthest_x = -math.inf
        self._has_hit = False
        self._in_the_kitchen: set[Ball] = set()
        self._counts_crossings = position.turn.is_break and position.rules.options.three_ball_break

    def watch(self, world: World) -> None:
        """Call it after each substep, before that substep's events are cleared."""
        if not self._has_hit and (body := world.bodies.get(self.position.cue_ball)):
            self._farthest_x = max(self._farthest_x, body.x)
            self._has_hit = any(event.kind is EventKind.BALL for event in world.events)
        if self._counts_crossings:
            string = self.position.table.head_string
            self._in_the_kitchen.update(b.ball for b in world.bodies.values() if b.x < string)
        self._events += world.events

    def judge(self, balls: Mapping[Ball, Point]) -> Ruling | None:
        """The ruling on the shot, given where the `balls` have come to rest."""
        start, call = self.position, self.stroke.call
        shot = Shot(
            start.table,
            start.cue_ball,
            start.balls,
            balls,
            self._events,
            call,
            self._farthest_x,
            self._in_the_kitchen,
        )
        return start.rules.judge_shot(start.turn, shot)

    def record(self, ruling: Ruling) -> ShotRecord:
        has_sunk = any(event.kind is EventKind.POCKET for event in self._events)
        return ShotRecord(self._player, self.position, self.stroke, ruling, has_sunk)
