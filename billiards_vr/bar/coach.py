"""Finds a good shot for whoever asks. The advice stands until the table changes."""

from collections.abc import Callable
from concurrent.futures import Future

from billiards_vr.bar.members import Member
from billiards_vr.bar.messages import Announcement, PlanningFailed, Post
from billiards_vr.bar.state import CoachState
from billiards_vr.match.match import Match
from billiards_vr.model.moves import Move, PlaceMove
from billiards_vr.model.refusals import Refusal
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.opponent.plans import Advice
from billiards_vr.opponent.review import ShotReview


class Coach:
    def __init__(
        self,
        match: Match,
        planner: PlannerProcess,
        submit: Callable[[Member, Move], Refusal | None],
        post: Post,
    ) -> None:
        self.state = CoachState()
        self.asker: Member | None = None
        self._match, self._planner, self._submit, self._post = match, planner, submit, post
        self._search: Future[Advice] | None = None
        self._revision = match.revision  # of the table that it was asked about

    def ask(self, member: Member) -> None:
        if self.asker is None:
            self._search = self._planner.advise(self._match.snapshot())
            self.asker, self._revision = member, self._match.revision
            self.state = CoachState(is_thinking=True)
            self._post(Announcement.COACH_ASKED)

    def show(self, member: Member, review: ShotReview) -> None:
        """Show a reviewed shot beside the advice, on a table that has been set up for it."""
        self.asker, self._revision = member, self._match.revision
        self.state = CoachState(advice=review.advice, played=review.paths)

    def update(self, may_advise: bool) -> None:
        """Show the advice once it is found, or drop it if the table has changed."""
        if self._match.revision != self._revision or not may_advise:
            self.cancel()
        elif (search := self._search) and search.done():
            self._search = None
            try:
                self._show(search.result())
            except PlanningError as error:
                self.cancel()
                self._post(PlanningFailed(None, str(error)))

    def cancel(self) -> None:
        if self._search:
            self._search.cancel()
        self.state, self.asker, self._search = CoachState(), None, None

    def _show(self, advice: Advice) -> None:
        """A ball in hand is put down for the player, since the line holds only from there."""
        if advice.plan.place and self.asker:
            self._submit(self.asker, PlaceMove(advice.plan.place))
        self.state, self._revision = CoachState(advice=advice), self._match.revision
