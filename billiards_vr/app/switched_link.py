"""The player's link, which leads to their own bar or to a room's."""

from billiards_vr.bar.link import Link
from billiards_vr.bar.messages import Announcement, BarMessage
from billiards_vr.bar.requests import Request
from billiards_vr.bar.state import BarState
from billiards_vr.model.refusals import Refusal


class SwitchedLink(Link):
    def __init__(self, link: Link) -> None:
        self.own = self._link = link
        self.member = link.member
        self._has_switched = False

    def switch_to(self, link: Link) -> None:
        self._has_switched |= link is not self._link
        self._link, self.member = link, link.member

    @property
    def state(self) -> BarState:
        return self._link.state

    def submit(self, request: Request) -> Refusal | None:
        return self._link.submit(request)

    def take_messages(self) -> list[BarMessage]:
        if not self._has_switched:
            return self._link.take_messages()
        self._has_switched = False
        return [Announcement.GAME_STARTED, *self._link.take_messages()]
