"""One stay in a room, from the game's side: the link's process, and the bar that it brings."""

import time

from billiards_vr.errors import UserError
from billiards_vr.model.online import OnlineStage, VoiceSettings, VoiceState
from billiards_vr.model.presence import Presence
from billiards_vr.model.space import Pose
from billiards_vr.net.child import ChildProcess
from billiards_vr.net.guest.options import JoinOptions, LinkEvent
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.messages import Update, Welcome
from billiards_vr.net.presence import pack
from billiards_vr.storage.saves import SaveStore
from billiards_vr.ui.figures.keyframes import CrowdMember, CrowdUpdate

POSE_EVERY = 0.02
"""Seconds."""


class Visit:
    def __init__(self, options: JoinOptions, saves: SaveStore | None) -> None:
        self.stage = OnlineStage.JOINING
        self.bar: RemoteBar | None = None
        """Once the room has sent its state."""
        self.voice = VoiceState()
        self.link = ChildProcess("billiards_vr.net.guest.worker", options)
        self._saves = saves
        self._bar: RemoteBar | None = None
        self._voice_settings: object = None
        self._members: tuple[CrowdMember, ...] = ()
        self._next_pose = 0.0

    def close(self, is_for_good: bool = True) -> None:
        if is_for_good:
            self.link.send(LinkEvent.LEAVE)
        self.link.close()
        if self._bar:
            self._bar.close()

    def poll(self) -> list[CrowdUpdate]:
        """Returns the crowd's updates. Raises UserError when the visit has ended."""
        figures: list[CrowdUpdate] = []
        for message in self.link.receive():
            if type(message) is tuple:  # from `CrowdUpdate.since`
                when, members, rows = message
                self._members = self._members if members is None else members
                figures.append(CrowdUpdate(when, self._members, rows))
            elif isinstance(message, Update) and self._bar:
                self._bar.receive(message)
                self.bar, self.stage = self._bar, OnlineStage.IN_A_ROOM
            elif isinstance(message, Welcome):
                self._bar = self._bar or RemoteBar(message.member, self.link.send, self._saves)
                self._bar.begin_again(message.member)
            elif isinstance(message, VoiceState):
                self.voice = message
            elif message is LinkEvent.KNOCKING:
                self.stage = OnlineStage.KNOCKING
            elif message is LinkEvent.DROPPED and self._bar:
                self.stage = OnlineStage.RECONNECTING
                self._bar.lose_the_link()
            elif isinstance(message, UserError):
                raise message
        if self.link.has_ended:
            raise UserError("the link's process has stopped")
        return figures

    def adjust_the_voice(self, settings: VoiceSettings, speakers: str | None) -> None:
        if (settings, speakers) != self._voice_settings:
            self._voice_settings = settings, speakers
            self.link.send(settings._replace(speakers=speakers))

    @property
    def wants_a_pose(self) -> bool:
        return time.perf_counter() >= self._next_pose

    def show(self, presence: Presence, ear: Pose) -> None:
        now = time.perf_counter()
        self._next_pose = max(self._next_pose + POSE_EVERY, now)
        self.link.send((pack(presence, now), *ear.position, *ear.rotation))
