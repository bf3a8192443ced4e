"""What there is to hear in each frame, and where. A replay is heard as its shot was."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from billiards_vr.game.game import Game
from billiards_vr.game.replay import Replay
from billiards_vr.match.trajectory import Trajectory
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import Strike
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.physics.cue import is_miscue
from billiards_vr.rules.standing import Result
from billiards_vr.storage.layout import FurnitureKind

_FULL_SPEED = 8.0  # m/s, at which a hit is as loud as it gets
_FIRM, _HARD = 0.7, 2.5  # m/s
_COUNTED_ALOUD = 3  # the countdown's last seconds


@dataclass(frozen=True)
class Noise:
    sound: Sound
    at: Vec3
    loudness: float
    """From 0 to 1, from nearby."""


class Noises:
    def __init__(self, game: Game) -> None:
        self._game = game
        board = game.layout.the(FurnitureKind.SCOREBOARD)
        self._board = board.pose.position + UP * (board.size[2] / 2)
        self._film = game.match.trajectory
        self._replayed: tuple[Replay | None, float] = None, -math.inf
        self._count: int | None = None
        self._balls: Mapping[Ball, Pose] = {}

    def new(self) -> list[Noise]:
        """Those that begin in this frame. Call it once in each."""
        game = self._game
        noises = [noise for event in game.events if (noise := noise_of(event))]
        if (film := game.match.trajectory) is not self._film:
            self._film = film
            noises += _of_the_stroke(film) if film else ()
        return [*noises, *self._of_a_replay(), *self._of_the_board(), *self._of_the_screens()]

    def rolling(self, seconds: float) -> Noise | None:
        """All the balls that roll, as one. `seconds` have passed since the last call."""
        game = self._game
        before, self._balls = self._balls, game.balls
        if not seconds or (game.match.world.at_rest and not game.host.replay):
            return None
        total = x = y = 0.0
        for ball, (place, _) in game.balls.items():
            if ball in before and abs(place.z - BALL_RADIUS) < 1e-3:
                speed = math.dist(place, before[ball].position) / seconds
                if 0 < speed < 2 * _FULL_SPEED:  # a faster one has been put there
                    total, x, y = total + speed, x + place.x * speed, y + place.y * speed
        if not total:
            return None
        return Noise(Sound.ROLLING, Vec3(x / total, y / total), 0.1 * _loudness(total))

    def rumble(self) -> Noise | None:
        """Of a bowling ball."""
        screens = self._game.screens
        loudness = screens.bowling.rumble
        return (
            Noise(Sound.RUMBLE, screens.place_of(screens.bowling), loudness) if loudness else None
        )

    def _of_the_screens(self) -> Iterator[Noise]:
        screens = self._game.screens
        for screen in screens.mounts:
            for sound, loudness in screen.heard:
                yield Noise(sound, screens.place_of(screen), loudness)

    def _of_a_replay(self) -> Iterator[Noise]:
        replay, film = self._game.host.replay, self._film
        if not (replay and film):
            return
        since = self._replayed[1] if self._replayed[0] is replay else -math.inf
        self._replayed = replay, replay.time
        if since < 0 <= replay.time:
            yield from _of_the_stroke(film)
        for time, event in film.events:
            if since < time <= replay.time and (noise := noise_of(event)):
                yield noise

    def _of_the_board(self) -> Iterator[Noise]:
        match, before = self._game.match, self._count
        result = match.standing.result
        self._count = math.ceil(match.scoreboard.countdown or 0) if result else None
        if result and before is None and result is not Result.GAME_OVER:
            yield Noise(Sound.WIN, self._board, 0.5)
        elif self._count and self._count != before and self._count <= _COUNTED_ALOUD:
            yield Noise(Sound.COUNTDOWN, self._board, 0.35)


def noise_of(event: Event) -> Noise | None:
    at, speed = event.at, event.speed
    match event.kind:
        case EventKind.BALL:
            clicks = Sound.SOFT_CLICK, Sound.CLICK, Sound.HARD_CLICK
            return Noise(clicks[(speed > _FIRM) + (speed > _HARD)], at, _loudness(speed))
        case EventKind.CUSHION:
            return Noise(Sound.CUSHION, at, 0.45 * _loudness(speed))
        case EventKind.POCKET:
            return Noise(Sound.POCKET, at, 0.2 + 0.25 * _loudness(speed))
        case EventKind.OFF_TABLE:  # one that has stopped on a rail makes none
            return Noise(Sound.FLOOR, at, 0.8 * _loudness(speed)) if at.z < 0 else None


def _of_the_stroke(film: Trajectory) -> list[Noise]:
    if not isinstance(shot := film.shot, Strike):
        return []
    sound = Sound.MISCUE if is_miscue(shot) else Sound.TIP
    return [Noise(sound, film.cue_ball, 0.35 * _loudness(shot.speed))]


def _loudness(speed: float) -> float:
    """Real hits span 50 dB. Here they span 30, so that a kiss is heard at a break's volume."""
    return min(1.0, math.pow(speed / _FULL_SPEED, 0.6))
