"""One member's connection to a bar."""

from abc import ABC, abstractmethod

from billiards_vr.bar import rights
from billiards_vr.bar.members import Member
from billiards_vr.bar.messages import BarMessage
from billiards_vr.bar.requests import Request
from billiards_vr.bar.state import BarState
from billiards_vr.model.refusals import Refusal


class Link(ABC):
    """All that a player has of the bar, which may therefore be on another machine."""

    member: Member

    @property
    @abstractmethod
    def state(self) -> BarState: ...

    @abstractmethod
    def submit(self, request: Request) -> Refusal | None: ...

    @abstractmethod
    def take_messages(self) -> list[BarMessage]:
        """What this member has been told since the last call."""

    def would_refuse(self, request: Request) -> Refusal | None:
        return rights.refusal(self.state, self.member, request)

    @property
    def is_waiting(self) -> bool:
        """Whether someone else is to play."""
        return self.state.is_waiting(self.member)
