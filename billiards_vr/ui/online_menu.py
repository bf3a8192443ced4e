"""What passes between the menu and whatever hosts or joins a room."""

from billiards_vr.model.online import (
    JoinRoom,
    OnlineCommand,
    OnlineRequest,
    OnlineStage,
    OnlineState,
    VoiceSettings,
)
from billiards_vr.ui.actions import MicrophoneMode, Page
from billiards_vr.ui.clipboard import Clipboard

IN_COMPANY = (OnlineStage.IN_A_ROOM, OnlineStage.RECONNECTING)


class OnlineMenu:
    """It also keeps what the player has typed and tried, for the pages to show."""

    def __init__(self) -> None:
        self.state = OnlineState()
        """The application sets it in every frame."""
        self.voice_settings = VoiceSettings()
        self.clipboard = Clipboard()
        self.is_cut_off = False
        """If set, nothing reaches the network or the clipboard, whatever is pressed."""
        self.microphone = MicrophoneMode.OFF
        self.muted: frozenset[int] = frozenset()
        self.draft = ""
        """The invitation, as typed so far."""
        self.last_try: OnlineRequest | None = None
        """The last request to host, to look for a room or to join one."""
        self.trouble = ""
        """What went wrong with that try, or with the room that it led to."""
        self.is_try_unanswered = False
        self.clipboard_note = ""
        self._requests: list[OnlineRequest] = []

    @property
    def is_in_a_room(self) -> bool:
        return self.state.stage in IN_COMPANY

    @property
    def page_of_the_try(self) -> Page:
        if self.last_try in (None, OnlineCommand.HOST):
            return Page.FRIENDS
        return Page.JOIN if isinstance(self.last_try, JoinRoom) else Page.NEARBY

    @property
    def is_an_answer_due(self) -> bool:
        """Until the request is taken, the state's trouble is that of the try before."""
        return self.is_try_unanswered and not self._requests

    def take_requests(self) -> list[OnlineRequest]:
        """The requests made since the last call."""
        requests, self._requests = self._requests, []
        return requests

    def host_at_once(self) -> None:
        self.attempt(OnlineCommand.HOST)

    def join_at_once(self, invitation: str) -> None:
        self.draft = invitation
        self.attempt(JoinRoom(invitation))

    def attempt(self, request: OnlineRequest) -> None:
        self.last_try, self.trouble = request, ""
        self.is_try_unanswered = request is not OnlineCommand.LOOK_NEARBY
        self.ask(request)

    def ask(self, request: OnlineRequest) -> None:
        if not self.is_cut_off:
            self._requests.append(request)
