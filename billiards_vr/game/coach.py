"""Shows the player a good shot, when asked. The advice stands until the table changes."""

from concurrent.futures import Future

from billiards_vr.game.cue.guide import Sketch
from billiards_vr.game.notices import News
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.game.shot_words import advice_in_words
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS
from billiards_vr.model.moves import Place
from billiards_vr.model.space import Vec3
from billiards_vr.model.stick import TOUCHING, at_contact
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.opponent.plans import Advice


class Coach:
    def __init__(self, match: Match, news: News, planner: PlannerProcess) -> None:
        self.advice: Advice | None = None
        self.sketch: Sketch | None = None
        self.tip: Vec3 | None = None
        """The spot on the cue ball that the tip is to hit."""
        self.words = ""
        self._match = match
        self._news = news
        self._planner = planner
        self._thought: Future[Advice] | None = None
        self._revision = match.revision  # of the table that it was asked about

    @property
    def is_thinking(self) -> bool:
        return self._thought is not None

    def ask(self) -> None:
        self._match.finish_tick()
        if cause := self._objection():
            self._news.refuse(cause)
        elif not (self._thought or self.advice):
            self._thought = self._planner.advise(self._match.snapshot())
            self._revision, self.words = self._match.revision, "The coach is looking at the table."
            self._news.tell("")

    def update(self) -> None:
        if not (self._thought or self.advice):
            return
        if self._match.revision != self._revision or self._objection():
            self.step_back()
        elif (thought := self._thought) and thought.done():
            self.step_back()
            try:
                self._show(thought.result())
            except PlanningError as error:
                self._news.tell(f"The coach cannot think: {error}.")

    def step_back(self) -> None:
        if self._thought:
            self._thought.cancel()
        self.advice = self.sketch = self.tip = self._thought = None
        self.words = ""

    def _show(self, advice: Advice) -> None:
        """A ball in hand is put down for the player, since the line holds only from there."""
        if advice.plan.place:
            self._match.play(Place(advice.plan.place))
        self._revision = self._match.revision
        self.advice, self.words = advice, advice_in_words(advice)
        self.sketch = Sketch(advice.paths, advice.ghost)
        centre = advice.paths[Ball.CUE][0]
        cue = at_contact(advice.plan.strike, centre.plan)
        self.tip = centre.toward(cue.position, BALL_RADIUS / TOUCHING)

    def _objection(self) -> str | None:
        match = self._match
        if match.standing.result:
            return "the rack is over"
        if is_computers_turn(match):
            return "wait for your turn"
        if match.held or not match.world.at_rest:
            return "wait until every ball lies still"
        if match.refereeing and match.refereeing.turn.choices:
            return "answer the referee first"
        return None if match.standing.balls else "there is no ball to hit"
