"""The computer at the table: it asks the worker for a move, and makes it as a player would."""

from collections.abc import Generator, Iterator
from concurrent.futures import Future

from billiards_vr.game.cue import routine
from billiards_vr.game.notices import A_WHILE, News
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.game.shot_words import CHOICES, shot_in_words
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS
from billiards_vr.model.moves import CARRY_HEIGHT, Call, Choose, Place
from billiards_vr.model.space import UP, Point, Pose, Vec3
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.opponent.plans import Attempt, Decision
from billiards_vr.rules.ruling import Ruling
from billiards_vr.storage.scenes.scene import Scene

# Seconds: for the player to read the referee's news, and the computer's own.
_TO_READ, _TO_READ_OF_A_FOUL, _TO_READ_A_CHOICE = 1.0, 2.5, 2.5
_CARRYING = 1.2
_RISING = 0.2  # the share of that for which the ball goes up, and again down


class Rival:
    """A visit to the table is a generator, which takes one step in each frame."""

    def __init__(self, match: Match, news: News, planner: PlannerProcess) -> None:
        self.cue: Pose | None = None
        self.carried: Vec3 | None = None
        """Where the cue ball is, on its way to being placed."""
        self.call: Call | None = None
        self._match = match
        self._news = news
        self._planner = planner
        self._thought: Future[Decision] | None = None
        self._visit: Iterator[None] = iter(())
        self._ruling: Ruling | None = None  # the one that the visit answers
        self._time = 0.0

    @property
    def is_thinking(self) -> bool:
        return self._thought is not None

    def update(self, seconds: float) -> None:
        """Not while the game is paused, or a scene has moves to come."""
        match, self._time = self._match, self._time + seconds
        ruling = match.refereeing.ruling if match.refereeing else None
        if ruling is not self._ruling:
            self.step_back()
            if ruling and is_computers_turn(match) and match.world.at_rest:
                self._ruling, self._visit = ruling, self._take_a_turn(ruling)
        next(self._visit, None)

    def step_back(self) -> None:
        """Drop whatever it was about, since the game has changed."""
        if self._thought:
            self._thought.cancel()
        self.cue = self.carried = self.call = self._thought = self._ruling = None
        self._visit = iter(())

    def _take_a_turn(self, ruling: Ruling) -> Iterator[None]:
        match, table = self._match, self._match.snapshot()
        assert match.refereeing is not None
        name = match.refereeing.referee.names[ruling.turn.player - 1]
        ready = self._time + (_TO_READ_OF_A_FOUL if ruling.foul else _TO_READ)
        decision = yield from self._think(table, name)
        yield from self._wait(ready - self._time)
        if isinstance(decision, Choose):
            self._news.tell(f"{name} chooses: {CHOICES[decision.choice].lower()}.")
            yield from self._wait(_TO_READ_A_CHOICE)
            match.play(decision)
            return
        assert table.balls is not None
        cue_ball = table.balls[Ball.CUE]
        if decision.plan.place or match.held:  # a scene may have left it in the air
            yield from self._carry(cue_ball, cue_ball := decision.plan.place or cue_ball)
        self._news.tell(f"{name} plays {shot_in_words(decision.plan)}.", A_WHILE)
        yield from self._shoot(decision, cue_ball)

    def _think(self, table: Scene, name: str) -> Generator[None, None, Decision]:
        assert table.opponent is not None
        while True:
            self._thought = thought = self._planner.decide(table, table.opponent)
            while not thought.done():
                yield
            self._thought = None
            try:
                return thought.result()
            except PlanningError as error:
                self._news.tell(f"{name} cannot think: {error}. It will try again.", A_WHILE)
                yield from self._wait(A_WHILE)

    def _carry(self, start: Point, end: Point) -> Iterator[None]:
        for time in self._seconds_up_to(_CARRYING):
            share = time / _CARRYING
            lift = routine.eased(min(share, 1 - share) / _RISING) * (CARRY_HEIGHT - BALL_RADIUS)
            across = routine.eased((share - _RISING) / (1 - 2 * _RISING))
            self.carried = Vec3(*start).toward(Vec3(*end), across) + UP * (BALL_RADIUS + lift)
            yield
        self.carried = None
        self._match.play(Place(end))

    def _shoot(self, attempt: Attempt, cue_ball: Point) -> Iterator[None]:
        strike, self.call = attempt.strike, attempt.strike.call
        for time in self._seconds_up_to(routine.TO_THE_STROKE):
            self.cue = routine.cue_at(time, strike, cue_ball)
            yield
        self._match.play(strike)
        for time in self._seconds_up_to(routine.TO_THE_END - routine.TO_THE_STROKE):
            self.cue = routine.cue_at(routine.TO_THE_STROKE + time, strike, cue_ball)
            yield
        self.cue = None

    def _wait(self, seconds: float) -> Iterator[None]:
        return (None for _ in self._seconds_up_to(seconds))

    def _seconds_up_to(self, last: float) -> Iterator[float]:
        """Since it was first asked."""
        start = self._time
        while self._time - start < last:
            yield self._time - start
