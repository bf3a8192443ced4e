"""Does what the buttons for online play ask, and turns the pages as a room comes and goes."""

from collections.abc import Callable
from concurrent.futures import Future

from billiards_vr.bar.messages import GuestNews, Said
from billiards_vr.bar.requests import Say, SeatCommand, TakeSeat
from billiards_vr.model.frames import PASTE, InputFrame
from billiards_vr.model.online import (
    AnswerKnock,
    JoinRoom,
    KnockAt,
    OnlineCommand,
    OnlineStage,
    OnlineState,
    Phrase,
    RemoveGuest,
)
from billiards_vr.player.player import Player
from billiards_vr.ui.actions import (
    ROOM_PAGES,
    Copy,
    MicrophoneMode,
    Mute,
    OnlineAction,
    OnlineButton,
    Page,
)
from billiards_vr.ui.menu import Menu
from billiards_vr.ui.messages import AT_LENGTH, MessageLine
from billiards_vr.ui.online.microphone import MicrophoneControls
from billiards_vr.ui.online.notes import RoomNotes
from billiards_vr.ui.online.words import guest_news_in_words
from billiards_vr.ui.online_menu import IN_COMPANY

_MOST_TYPED = 60
_PHRASE_KEYS = {str(number): phrase for number, phrase in enumerate(Phrase, 1)}
_ON_THE_WAY = (OnlineStage.OPENING, OnlineStage.JOINING, OnlineStage.KNOCKING)
_ON_THE_WAY_IN = (Page.FRIENDS, Page.JOIN, Page.NEARBY, Page.CONNECTING, Page.ROOM_ENDED)


class OnlineControls:
    def __init__(
        self, player: Player, menu: Menu, line: MessageLine, show: Callable[[Page], None]
    ) -> None:
        """`show` opens the menu at a page, with no way back to the one that was open."""
        self._player, self._menu, self._online, self._show = player, menu, menu.online, show
        self.microphone = MicrophoneControls(player, menu.online)
        self.notes = RoomNotes(player, menu.online, line)
        self._seen = OnlineState()
        self._is_looking = self._is_leaving = self._joins_once_pasted = False
        self._copying: Future[str | None] | None = None
        self._pasting: Future[str | None] | None = None

    @property
    def first_page(self) -> Page:
        """The page at which the menu opens."""
        state = self._online.state
        if state.knocks:
            return Page.KNOCKS
        return Page.CONNECTING if state.stage in _ON_THE_WAY else Page.MAIN

    def handle_action(self, action: OnlineAction) -> None:
        menu, online = self._menu, self._online
        match action:
            case OnlineCommand.HOST | JoinRoom() | KnockAt():
                online.attempt(action)
            case OnlineCommand.LEAVE:
                self._is_leaving = True
                online.ask(action)
            case OnlineCommand.ASK_THE_ROUTER | AnswerKnock():
                online.ask(action)
            case RemoveGuest():
                online.ask(action)
                menu.page = Page.PEOPLE
            case OnlineButton.JOIN:
                self.type("\r")
            case OnlineButton.PASTE:
                self.type(PASTE)
            case OnlineButton.CLEAR:
                online.draft = ""
            case Copy(text):
                self._copy(text)
            case Mute(number):
                online.muted ^= {number}
            case MicrophoneMode():
                self.microphone.choose(action)
            case Say():
                self._player.ask(action)
                menu.close()
            case TakeSeat() | SeatCommand():
                self._player.ask(action)
                menu.page = Page.SEATS

    def handle_key(self, key: str) -> None:
        if self._menu.page is Page.PHRASES and key in _PHRASE_KEYS:
            self.handle_action(Say(_PHRASE_KEYS[key]))

    def type(self, letters: str) -> None:
        """Type into the invitation. A paste replaces all that was typed."""
        online = self._online
        online.clipboard_note = ""
        for letter in letters:
            if letter == "\r" and self._pasting:
                self._joins_once_pasted = True
            elif letter == "\r" and online.draft.strip():
                online.attempt(JoinRoom(online.draft))
                return
            elif letter == PASTE and not (self._pasting or online.is_cut_off):
                self._pasting = online.clipboard.paste()
            elif letter == "\b":
                online.draft = online.draft[:-1]
            elif letter.isprintable() and len(online.draft) < _MOST_TYPED:
                online.draft += letter.upper() if letter.isascii() else letter

    def hear(self, news: GuestNews) -> None:
        if news.member != self._player.link.member:
            self.notes.add(guest_news_in_words(news))

    def is_muted(self, said: Said) -> bool:
        return said.member.number in self._online.muted

    def update(self, frame: InputFrame) -> None:
        menu, online = self._menu, self._online
        state, before, self._seen = online.state, self._seen, online.state
        is_an_answer = online.is_an_answer_due or state.trouble != before.trouble
        if state.stage is not before.stage:
            self._follow_the_stage(state, before)
        elif state.stage is OnlineStage.ALONE and state.trouble and is_an_answer:
            self._fail(state.trouble)
        if state is not before:
            self._follow_the_room(state, before)
        if (is_looking := menu.page is Page.NEARBY) != self._is_looking:
            self._is_looking = is_looking
            if not is_looking:
                online.ask(OnlineCommand.STOP_LOOKING)
            elif online.trouble and online.page_of_the_try is Page.NEARBY:
                online.ask(OnlineCommand.LOOK_NEARBY)  # with the answer to a knock still shown
            else:
                online.attempt(OnlineCommand.LOOK_NEARBY)
        if self._copying or self._pasting:
            self._follow_the_clipboard()
        self.microphone.update(frame)
        self.notes.update()

    def _follow_the_stage(self, state: OnlineState, before: OnlineState) -> None:
        menu, online = self._menu, self._online
        was_asked_for, self._is_leaving = self._is_leaving, False
        online.is_try_unanswered, online.trouble = False, ""
        if not (before.stage in IN_COMPANY and online.is_in_a_room):
            self.notes.clear()
        if state.stage in _ON_THE_WAY:
            self._is_leaving = was_asked_for
            if menu.page in _ON_THE_WAY_IN:
                self._show(Page.CONNECTING)
        elif state.stage in IN_COMPANY:
            self._is_leaving = was_asked_for
            if before.stage not in IN_COMPANY:
                self._arrive(state)
            elif state.stage is OnlineStage.IN_A_ROOM:
                self.notes.add("You are back in the room.")
        elif before.stage in _ON_THE_WAY:
            if state.trouble and not was_asked_for:
                self._fail(state.trouble)
            elif menu.page is Page.CONNECTING:
                self._show(online.page_of_the_try)
        elif was_asked_for:
            menu.close()
            self.notes.add(
                "Your room is closed." if before.is_hosting else "You have left the room."
            )
        else:
            online.trouble = state.trouble
            self._show(Page.ROOM_ENDED)

    def _fail(self, trouble: str) -> None:
        online = self._online
        online.trouble, online.is_try_unanswered = trouble, False
        if self._menu.page not in (online.page_of_the_try, Page.ROOM_ENDED):
            self._show(online.page_of_the_try)

    def _arrive(self, state: OnlineState) -> None:
        menu, is_watching = self._menu, self._menu.page in _ON_THE_WAY_IN
        if state.is_hosting and is_watching:
            self._show(Page.INVITE)
            return
        if is_watching:
            menu.close()
        button = self._player.controller.menu if self._player.in_headset else "Esc"
        words = f"You are in. Press {button} for the room's seats and people."
        if state.is_hosting:
            words = f"Your room is open. Press {button}, then The room, to invite friends."
        self.notes.add(words, AT_LENGTH)

    def _follow_the_room(self, state: OnlineState, before: OnlineState) -> None:
        menu = self._menu
        if state.invitation != before.invitation:
            self._online.clipboard_note = ""
            if state.invitation and before.invitation:
                self.notes.add("The invitation has changed. The old one no longer works.")
        # Unasked, the clipboard is taken only while its page says so.
        if menu.page in (Page.INVITE, Page.ROUTER):
            if (far := _open_to_the_world(state)) not in ("", _open_to_the_world(before)):
                self._copy(far)
            elif state.invitation and (before.stage in _ON_THE_WAY or not before.invitation):
                self._copy(state.invitation)
        told = before.voice.trouble if before.stage in IN_COMPANY else ""
        if self._online.is_in_a_room and state.voice.trouble not in ("", told):
            self.notes.add(state.voice.trouble, AT_LENGTH)
        if (menu.page is Page.KNOCKS and not state.knocks) or (
            menu.page in ROOM_PAGES and not self._online.is_in_a_room
        ):
            menu.close()

    def _copy(self, text: str) -> None:
        if not self._online.is_cut_off:
            self._copying = self._online.clipboard.copy(text)

    def _follow_the_clipboard(self) -> None:
        online = self._online
        if self._copying and self._copying.done():
            copied, self._copying = self._copying.result(), None
            whom = "elsewhere" if copied == online.state.far_invitation else "on your network"
            online.clipboard_note = f"Copied, for friends {whom}. Paste it in a message."
            if not copied:
                online.clipboard_note = "The clipboard cannot be used here. Read it out to them."
        if self._pasting and self._pasting.done():
            pasted, self._pasting = self._pasting.result() or "", None
            if text := "".join(filter(str.isprintable, " ".join(pasted.split()))):
                online.draft = text  # it may be a whole message, with the invitation in it
                if self._joins_once_pasted and self._menu.page is Page.JOIN:
                    online.attempt(JoinRoom(text))
            else:
                online.clipboard_note = "There is nothing to paste. Copy it again, or type it."
            self._joins_once_pasted = False


def _open_to_the_world(state: OnlineState) -> str:
    """The far invitation, if it is known to lead somewhere."""
    return state.far_invitation if state.router and state.router.is_open else ""
