"""Samples every ball's motion through one move, by playing it again."""

import math
from collections.abc import Sequence
from copy import copy
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from billiards_vr.api.starting_table import StartingTable
from billiards_vr.errors import SceneError
from billiards_vr.match.one_move import PlayedMove
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import LaunchMove, Move, StrikeMove
from billiards_vr.model.space import UNTURNED, ZERO, Rotation, Vec3
from billiards_vr.physics.body import Body
from billiards_vr.physics.clock import TICK
from billiards_vr.storage.schema import shown

MOST_RATE, MOST_SAMPLES = 10_000, 1_000_000


class Track(NamedTuple):
    """One ball's motion, a row for each moment. The rows end if it drops or leaves the table."""

    time: NDArray[np.float64]
    """Seconds since the move."""
    position: NDArray[np.float64]
    """Of the centre: x, y, z, in metres."""
    velocity: NDArray[np.float64]
    """In m/s."""
    spin: NDArray[np.float64]
    """About x, y and z, in rad/s."""
    rotation: NDArray[np.float64]
    """How it has turned since the move, as a quaternion: x, y, z, w."""


def tracks_of(
    start: StartingTable, move: Move, exact: bool, played: PlayedMove, rate: float
) -> dict[str, Track]:
    """Each ball's track, by name. `played` is the result of the same move, already played."""
    if isinstance(rate, bool) or not isinstance(rate, Real) or not 0 < rate <= MOST_RATE:
        raise SceneError(
            f"trajectory: rate: must be above 0, up to {MOST_RATE:,}, not {shown(rate)}"
        )
    if (count := math.ceil(played.seconds * rate) + 1) > MOST_SAMPLES:
        raise SceneError(
            f"trajectory: rate: {count:,} samples are over the limit of {MOST_SAMPLES:,}"
        )
    is_a_shot = isinstance(move, StrikeMove | LaunchMove)
    scene = start.with_its_choices_made.scene if is_a_shot else played.after(start.scene)
    recorder = _Recorder(
        {b: scene.table.resting(b, at) for b, at in (scene.balls or {}).items()}, rate
    )
    if is_a_shot:
        start.play(move, exact, recorder.watch)
    gone = {
        event.ball: event
        for event in reversed([*played.events])
        if event.kind in (EventKind.POCKET, EventKind.OFF_TABLE)
    }
    tracks = {}
    for ball in scene.table.balls.in_order(recorder.rows):
        rows = recorder.rows[ball]
        if event := gone.get(ball):
            del rows[math.ceil(event.time * rate) :]
            rows.append((*event.at, *recorder.last[ball][3:]))
        else:
            recorder.rest(ball, count)
        table = np.array(rows)
        time = np.arange(len(rows)) / rate
        tracks[ball.value] = Track(time, table[:, :3], table[:, 3:6], table[:, 6:9], table[:, 9:])
    return tracks


_Row = tuple[float, ...]


class _Recorder:
    def __init__(self, places: dict[Ball, Vec3], rate: float) -> None:
        self.rows: dict[Ball, list[_Row]] = {ball: [] for ball in places}
        self.last: dict[Ball, _Row] = {
            ball: (*at, *ZERO, *ZERO, *UNTURNED) for ball, at in places.items()
        }
        """Each ball's row at the end of the last substep in which it moved."""
        self._rate, self._time = rate, 0.0

    def watch(self, movers: Sequence[Body], seconds: float) -> None:
        for body in movers:
            self.rest(body.ball, math.ceil(self._time * self._rate))
            self._follow(copy(body), self._time, self._time + seconds)
        self._time += seconds

    def rest(self, ball: Ball, count: int) -> None:
        """Pad a ball's rows to `count`, for a time in which it lay still."""
        rows, last = self.rows[ball], self.last[ball]
        rows += [(*last[:3], *ZERO, *ZERO, *last[9:])] * (count - len(rows))

    def _follow(self, body: Body, now: float, end: float) -> None:
        rows = self.rows[body.ball]
        body.orientation = Rotation(*self.last[body.ball][9:])
        while now < end:
            if (due := len(rows) / self._rate) <= now:
                rows.append(_row(body))
                continue
            until = min(due, end, now + TICK)  # the spin's axis may swing in a longer step
            body.turn((step := until - now) / 2)
            vx, vy, vz = body.advance(step)
            body.x, body.y, body.z = body.x + vx * step, body.y + vy * step, body.z + vz * step
            body.turn(step / 2)
            now = until
        self.last[body.ball] = _row(body)


def _row(b: Body) -> _Row:
    return b.x, b.y, b.z, b.vx, b.vy, b.vz, b.wx, b.wy, b.wz, *b.orientation
