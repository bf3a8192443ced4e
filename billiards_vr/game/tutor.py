"""Runs a drill: shows its stroke, says how each try went, and sets the balls up again."""

from dataclasses import replace

from billiards_vr.game.notices import AT_LENGTH, News
from billiards_vr.match.drills import shortfall
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event
from billiards_vr.model.moves import Strike
from billiards_vr.storage.scenes.scene import Scene

_ADDRESS_SECONDS = 2.5  # for which a demonstration shows the cue, before it strikes
_ADMIRE_SECONDS = 2.0  # for which the balls lie where they stopped


class Tutor:
    def __init__(self, scene: Scene, match: Match, news: News) -> None:
        stroke = scene.moves[0].move
        assert scene.drill is not None
        assert isinstance(stroke, Strike)
        self.scene, self.drill, self.stroke = scene, scene.drill, stroke
        self.seconds_to_stroke: float | None = None
        """While it demonstrates."""
        self._match = match
        self._news = news
        self._tried: Strike | None = None
        self._events: list[Event] = []
        self._seconds_to_reset: float | None = None
        self._set_up()
        news.tell(f"{self.drill.title}. {self.drill.goal}", AT_LENGTH)

    @property
    def is_busy(self) -> bool:
        return not (self.seconds_to_stroke is None and self._seconds_to_reset is None)

    def demonstrate(self) -> None:
        self._set_up()
        self.seconds_to_stroke = _ADDRESS_SECONDS

    def note_stroke(self, strike: Strike) -> None:
        self._tried, self._events = strike, []

    def set_up_again(self) -> Strike | None:
        """Returns the stroke that was last tried."""
        tried = self._tried
        self._set_up()
        return tried

    def update(self, seconds: float, events: list[Event]) -> Strike | None:
        """When it has set the balls up again, returns the stroke that was tried."""
        self._events += events
        world = self._match.world
        if self.seconds_to_stroke is not None:
            self.seconds_to_stroke -= seconds
            if self.seconds_to_stroke <= 0:
                self.seconds_to_stroke = None
                self._match.play(self.stroke)
                self.note_stroke(self.stroke)
        elif self._seconds_to_reset is not None:
            self._seconds_to_reset -= seconds
            if self._seconds_to_reset <= 0:
                return self.set_up_again()
        elif self._tried and world.at_rest and Ball.CUE in world.bodies:
            missed = shortfall(self.drill, self._events, world.places())
            self._news.tell(f"{missed} Try again." if missed else "That makes it.")
            self._seconds_to_reset = _ADMIRE_SECONDS
        return None

    def _set_up(self) -> None:
        self._match.load(replace(self.scene, moves=()))
        self._tried = self.seconds_to_stroke = self._seconds_to_reset = None
