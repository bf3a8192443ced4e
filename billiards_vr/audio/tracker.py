"""What there is to hear in each frame, and where. A replay is heard as its shot was."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from billiards_vr.bar.state import BarState, ScreenState
from billiards_vr.match.state import MatchState
from billiards_vr.match.trajectory import ShotStart
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.physics.cue import is_miscue
from billiards_vr.player.screens import screen_mounts
from billiards_vr.ui.state import ClientState, ReplayState

_FULL_SPEED = 8.0  # m/s, at which a hit is as loud as it gets
_FIRM, _HARD = 0.7, 2.5  # m/s
_COUNTED_ALOUD = 3  # the countdown's last seconds


@dataclass(frozen=True)
class PlacedSound:
    sound: Sound
    at: Vec3
    loudness: float
    """From 0 to 1, from nearby."""


class SoundTracker:
    def __init__(self, state: ClientState) -> None:
        self._last_shot = state.bar.last_shot
        self._replayed = -math.inf  # up to which time
        self._count: int | None = None
        self._balls: Mapping[Ball, Pose] = {}

    def new(self, state: ClientState) -> list[PlacedSound]:
        """The sounds that begin in this frame. Call it once in each."""
        bar = state.bar
        sounds = [placed for event in bar.events if (placed := sound_of(event))]
        if bar.last_shot is not self._last_shot:
            self._last_shot = bar.last_shot
            sounds += _of_the_stroke(bar.last_shot) if bar.last_shot else ()
        sounds += self._of_a_replay(state.replay)
        sounds += self._of_the_board(bar.match)
        for screen in bar.screens:
            sounds += (
                PlacedSound(sound, _place_of(screen, bar), level) for sound, level in screen.sounds
            )
        return sounds

    def rolling(self, state: ClientState, seconds: float) -> PlacedSound | None:
        """All the balls that roll, as one. `seconds` have passed since the last call."""
        match = state.bar.match
        before, self._balls = self._balls, state.balls
        if not seconds or (match.is_at_rest and not state.replay):
            return None
        total = x = y = 0.0
        specs = match.table.balls
        for ball, (place, _) in state.balls.items():
            if ball in before and abs(place.z - specs[ball].radius) < 1e-3:
                speed = math.dist(place, before[ball].position) / seconds
                if 0 < speed < 2 * _FULL_SPEED:  # a faster one has been placed, and has not rolled
                    total, x, y = total + speed, x + place.x * speed, y + place.y * speed
        if not total:
            return None
        return PlacedSound(Sound.ROLLING, Vec3(x / total, y / total), 0.1 * _loudness(total))

    def _of_a_replay(self, replay: ReplayState | None) -> Iterator[PlacedSound]:
        since, self._replayed = self._replayed, replay.time if replay else -math.inf
        if not replay:
            return
        if since < 0 <= replay.time:
            yield from _of_the_stroke(replay.trajectory.start)
        for time, event in replay.trajectory.events:
            if since < time <= replay.time and (placed := sound_of(event)):
                yield placed

    def _of_the_board(self, match: MatchState) -> Iterator[PlacedSound]:
        before, turn = self._count, match.turn
        self._count = math.ceil(match.countdown or 0) if turn.is_won else None
        if self._count == before:
            return
        board = match.layout.the(FurnitureKind.SCOREBOARD)
        at = board.pose.position + UP * (board.size[2] / 2)
        if before is None and (match.rules.has_referee or turn.group):
            yield PlacedSound(Sound.WIN, at, 0.5)
        elif self._count and self._count <= _COUNTED_ALOUD:
            yield PlacedSound(Sound.COUNTDOWN, at, 0.35)


def rumble(bar: BarState) -> PlacedSound | None:
    """Of a bowling ball."""
    rumbling = (screen for screen in bar.screens if screen.rumble)
    return next((PlacedSound(Sound.RUMBLE, _place_of(s, bar), s.rumble) for s in rumbling), None)


def _place_of(screen: ScreenState, bar: BarState) -> Vec3:
    return screen_mounts(bar.layout)[screen.name].pose.position


def sound_of(event: Event) -> PlacedSound | None:
    at, speed = event.at, event.speed
    match event.kind:
        case EventKind.BALL:
            clicks = Sound.SOFT_CLICK, Sound.CLICK, Sound.HARD_CLICK
            return PlacedSound(clicks[(speed > _FIRM) + (speed > _HARD)], at, _loudness(speed))
        case EventKind.TIP:
            return PlacedSound(Sound.TIP, at, 0.35 * _loudness(speed)) if speed > 0 else None
        case EventKind.CUSHION:
            return PlacedSound(Sound.CUSHION, at, 0.45 * _loudness(speed))
        case EventKind.POCKET:
            return PlacedSound(Sound.POCKET, at, 0.2 + 0.25 * _loudness(speed))
        case EventKind.OFF_TABLE:  # one that has stopped on a rail makes none
            return PlacedSound(Sound.FLOOR, at, 0.8 * _loudness(speed)) if at.z < 0 else None
        case EventKind.JUMP:
            return None


def _of_the_stroke(start: ShotStart) -> list[PlacedSound]:
    if not isinstance(stroke := start.stroke, StrikeMove):
        return []
    sound = Sound.MISCUE if is_miscue(stroke, start.ball.mass) else Sound.TIP
    return [PlacedSound(sound, start.at, 0.35 * _loudness(stroke.speed))]


def _loudness(speed: float) -> float:
    """Real hits span 50 dB. Here they span 30, so that a kiss is heard at a break's volume."""
    return min(1.0, math.pow(speed / _FULL_SPEED, 0.6))
