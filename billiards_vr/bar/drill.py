"""Runs a drill: shows its stroke, says how each try went, and sets the balls up again."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from billiards_vr.bar.drill_layouts import DrillLayouts
from billiards_vr.bar.messages import DrillTried, Post, TakenBack
from billiards_vr.bar.state import DrillState
from billiards_vr.match.match import Match
from billiards_vr.match.script import TryMove
from billiards_vr.model.events import Event
from billiards_vr.model.moves import StrikeMove
from billiards_vr.rules.fouls import always_a_foul
from billiards_vr.storage.record.results import (
    Assist,
    GameResult,
    Participant,
    ResultKind,
    Role,
    Standing,
    new_id,
    now,
)
from billiards_vr.storage.scenes.drills import drill_key, drills
from billiards_vr.storage.scenes.scene import Scene

STREAK_TO_GO_ON = 3

_ADDRESS_SECONDS = 2.5  # for which a demonstration shows the cue, before it strikes
_RESET_SECONDS = 2.0  # for which the balls lie where they stopped
_IN_PLACE = 0.002  # m


class DrillSession:
    """One drill. The match must already have the drill's position on its table."""

    def __init__(self, scene: Scene, match: Match, play: TryMove, post: Post, seed: int) -> None:
        assert scene.drill is not None
        self._as_listed, self._layouts = scene.drill, DrillLayouts(scene, seed)
        self._number = next((n for n, one in enumerate(drills()) if _is_alike(one, scene)), None)
        self._streak, self._is_to_vary = 0, False
        self._take_up(scene)
        self._match, self._play, self._post = match, play, post
        self._tried: StrikeMove | None = None
        self._events: list[Event] = []
        self._has_shown = self._was_coached = False
        self._shooter: str | None = None
        self._shot_from = match.state.places
        self._seconds_to_stroke: float | None = None
        self._seconds_to_reset: float | None = None

    @property
    def state(self) -> DrillState:
        is_busy = not (self._seconds_to_stroke is None and self._seconds_to_reset is None)
        following = None if self._number is None else (self._number + 1) % len(drills())
        return DrillState(
            self._drill,
            self._stroke,
            self._seconds_to_stroke,
            is_busy,
            self._streak,
            following if self._streak >= STREAK_TO_GO_ON else None,
        )

    def demonstrate(self) -> None:
        self._layouts.tried, self._is_to_vary = self._layouts.shown, False
        self._set_up()
        self._seconds_to_stroke, self._has_shown = _ADDRESS_SECONDS, True

    def note_coach(self) -> None:
        """The coach has been asked. Every later try counts as assisted, as layouts are alike."""
        self._was_coached = True

    def note_shooter(self, name: str | None) -> None:
        """Call it just before a stroke. A `name` of None is the demonstration."""
        self._shooter, self._shot_from = name, self._match.state.places

    def note_stroke(self, strike: StrikeMove) -> None:
        self._tried, self._events = strike, []

    def try_again(self) -> None:
        """Set the balls up again: in a new layout if the last try succeeded."""
        if self._is_to_vary:
            self._layouts.vary()
            self._is_to_vary = False
        elif self._tried:
            self._post(TakenBack(self._tried))
        self._set_up()

    def update(self, seconds: float, events: Sequence[Event]) -> None:
        self._events += events
        match = self._match.state
        if self._seconds_to_stroke is not None:
            self._seconds_to_stroke -= seconds
            if self._seconds_to_stroke <= 0:
                self._seconds_to_stroke = None
                self._play(self._stroke)
        elif self._seconds_to_reset is not None:
            self._seconds_to_reset -= seconds
            if self._seconds_to_reset <= 0:
                self.try_again()
        elif self._tried and match.is_at_rest and match.cue_ball in match.loose:
            offence = always_a_foul(match.cue_ball, self._events)
            foul = offence and offence.foul
            shortfall = self._drill.shortfall(match.cue_ball, self._events, match.places, foul)
            assists = tuple(self._assists(self._tried))
            if self._shooter is not None:
                self._streak = 0 if shortfall else self._streak + 1
                self._is_to_vary = not shortfall and self._number is not None
            self._post(DrillTried(shortfall, self._as_listed, self._shooter, assists, self.state))
            self._seconds_to_reset = _RESET_SECONDS

    def _assists(self, tried: StrikeMove) -> Iterator[Assist]:
        if self._was_coached:
            yield Assist.COACH
        # After a demonstration the cue offers its stroke. No hand would repeat either figure.
        is_copied = math.isclose(tried.aim, self._stroke.aim, abs_tol=1e-6) or math.isclose(
            tried.speed, self._stroke.speed
        )
        if self._has_shown and is_copied:
            yield Assist.DEMONSTRATION
        balls = self._shot_from
        is_moved = any(
            ball not in balls or math.dist(balls[ball], at) > _IN_PLACE
            for ball, at in (self._scene.balls or {}).items()
        )
        if is_moved or self._number is None:
            yield Assist.SET_UP

    def _take_up(self, scene: Scene) -> None:
        stroke = scene.moves[0].move
        assert scene.drill is not None
        assert isinstance(stroke, StrikeMove)
        self._scene, self._drill, self._stroke = replace(scene, moves=()), scene.drill, stroke

    def _set_up(self) -> None:
        self._take_up(self._layouts.tried)
        self._match.load(self._scene)
        self._tried = self._seconds_to_stroke = self._seconds_to_reset = None


def _is_alike(a: Scene, b: Scene) -> bool:
    return (a.drill, a.balls, a.table, a.physics) == (b.drill, b.balls, b.table, b.physics)


def drill_result(tried: DrillTried) -> GameResult | None:
    """A try, for the record. None for a demonstration, or a drill of the user's own."""
    shipped = next((scene for scene in drills() if scene.drill == tried.drill), None)
    if tried.player is None or not shipped:
        return None
    standing = Standing.LOST if tried.shortfall else Standing.WON
    you = Participant(1, tried.player, Role.YOU, standing=standing)
    return GameResult(new_id(), now(), ResultKind.DRILL, drill_key(shipped), (you,), tried.assists)
