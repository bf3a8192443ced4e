"""What a player is told of the room. It stands apart from the news of the table."""

from enum import Enum, auto
from typing import NamedTuple

from billiards_vr.bar.members import Member
from billiards_vr.bar.messages import Ruled
from billiards_vr.model.frames import Pulse
from billiards_vr.model.online import OnlineStage
from billiards_vr.player.player import Player
from billiards_vr.ui.actions import MicrophoneMode
from billiards_vr.ui.messages import A_WHILE, BRIEFLY, MessageLine
from billiards_vr.ui.online.words import PROGRESS
from billiards_vr.ui.online_menu import OnlineMenu

LIVE = "Microphone live"
_YOUR_TURN = "Your turn."
_FREE_SIDE = "Nobody has the side that is to play. The menu can seat you, under The room."
_MOST_RECENT = 3


class NoteKind(Enum):
    LIVE = auto()
    URGENT = auto()
    PLAIN = auto()
    QUIET = auto()


class RoomNote(NamedTuple):
    words: str
    kind: NoteKind = NoteKind.PLAIN


class RoomNotes:
    def __init__(self, player: Player, online: OnlineMenu, line: MessageLine) -> None:
        self._player, self._online, self._line = player, online, line
        self._recent: list[tuple[str, float]] = []  # each with the time at which it goes
        self._up: Member | None = None
        self._turn_ends = 0.0  # when a headset stops saying whose turn it is
        self._knocks: set[int] = set()
        self._games: tuple[Member, int] | None = None  # who this is, and how many have begun
        self._room: object = None  # what these were last worked out from

    def add(self, words: str, seconds: float = A_WHILE) -> None:
        others = [note for note in self._recent if note[0] != words]
        self._recent = [*others, (words, self._player.time + seconds)][-_MOST_RECENT:]

    def clear(self) -> None:
        self._recent = []

    def update(self) -> None:
        player = self._player
        if self._recent:
            self._recent = [note for note in self._recent if note[1] > player.time]
        state, me = player.link.state, player.link.member
        at_the_table = state.seating, state.match.turn, state.games_started
        if (room := (me, state.guests, at_the_table, self._online.state.knocks)) != self._room:
            self._room = room
            self._follow_the_room()

    def _follow_the_room(self) -> None:
        player = self._player
        if (up := self._whose_turn()) != self._up:
            self._up, self._turn_ends = up, player.time + BRIEFLY
            if up == player.link.member:
                self._buzz()
        self._tell_of_a_new_game()
        knocks = {knock.number for knock in self._online.state.knocks}
        if knocks - self._knocks:
            self._buzz()
        self._knocks = knocks

    def at_the_desk(self, is_in_the_menu: bool) -> tuple[RoomNote, ...]:
        online = self._online
        if online.state.stage is OnlineStage.ALONE and not (self._recent or self._is_live):
            return ()
        notes = [self._of_the_microphone()] if online.is_in_a_room or self._is_live else []
        if alert := self._alert("Esc", is_in_the_menu):
            notes.append(RoomNote(alert, NoteKind.URGENT))
        if turn := self._of_the_turn():
            notes.append(RoomNote(turn, NoteKind.URGENT if turn == _YOUR_TURN else NoteKind.PLAIN))
        return (*notes, *(RoomNote(words) for words, _ in self._recent))

    def in_a_headset(self) -> list[str]:
        """The lines to add to the sign that has the news."""
        if self._online.state.stage is OnlineStage.ALONE and not (self._recent or self._up):
            return []
        alert = self._alert(self._player.controller.menu, is_in_the_menu=False)
        turn = self._of_the_turn(self._line) if self._player.time < self._turn_ends else ""
        if not (alert or turn or self._recent):
            return []
        return list(filter(None, (alert, turn, *(words for words, _ in self._recent))))

    def before_the_eyes(self, is_in_the_menu: bool) -> tuple[RoomNote, ...]:
        """What a headset shows wherever the player looks. The menu hides the other signs."""
        notes = [RoomNote(LIVE, NoteKind.LIVE)] if self._is_live else []
        if is_in_the_menu and self._online.state.knocks:
            notes.append(RoomNote("Someone is knocking", NoteKind.URGENT))
        elif is_in_the_menu and self._up == self._player.link.member:
            notes.append(RoomNote("Your turn", NoteKind.URGENT))
        return tuple(notes)

    @property
    def _is_live(self) -> bool:
        return self._online.state.voice.is_live

    def _tell_of_a_new_game(self) -> None:
        """Say so in company, where someone else may have begun it."""
        state, me = self._player.link.state, self._player.link.member
        games = (me, state.games_started) if len(state.guests) > 1 else None
        before, self._games = self._games, games
        if before and games and before != games:
            part = "You are playing." if state.seating.side_of(me) else "You are watching."
            title = state.drill.drill.title if state.drill else state.match.rules.title
            self.add(f"A new game: {title}. {part if state.seating.sides else ''}".strip())

    def _whose_turn(self) -> Member | None:
        """None unless a person is to play, in a match with others present."""
        state = self._player.link.state
        seating = state.seating
        if len(state.guests) < 2 or not seating.sides or state.match.turn.is_won:
            return None
        up = seating.sides[state.match.turn.player - 1]
        return up if up in seating.people else None

    def _of_the_turn(self, beside: MessageLine | None = None) -> str:
        """It does not repeat the name that a ruling `beside` it has given."""
        link = self._player.link
        if not (up := self._up):
            seating, turn = link.state.seating, link.state.match.turn
            is_free = seating.sides and not (turn.is_won or seating.sides[turn.player - 1])
            return _FREE_SIDE if is_free and len(link.state.guests) > 1 else ""
        if up == link.member:
            return _YOUR_TURN
        if any(guest.member == up and guest.is_away for guest in link.state.guests):
            return f"Waiting for {up.name} to come back."
        if beside and isinstance(beside.message, Ruled):
            ruled = beside.message.match
            if ruled.scene.names[ruled.turn.player - 1] == up.name:  # and not a pair's
                return ""
        return f"{up.name}'s turn."

    def _alert(self, menu_button: str, is_in_the_menu: bool) -> str:
        state = self._online.state
        if state.knocks:
            how = "" if is_in_the_menu else f" Press {menu_button} to answer."
            return f"{state.knocks[0].name} asks to come in.{how}"
        if is_in_the_menu and state.stage is not OnlineStage.RECONNECTING:
            return ""
        return PROGRESS.get(state.stage, "")

    def _of_the_microphone(self) -> RoomNote:
        online, fill = self._online, self._player.keys.fill
        if self._is_live:
            return RoomNote(LIVE, NoteKind.LIVE)
        if online.microphone is MicrophoneMode.OFF:
            words = "{mute}: turn the microphone on"
        elif online.voice_settings.is_sending:
            words = "You cannot be heard" if online.state.voice.trouble else "Microphone starting"
            words += "\n{mute}: turn the microphone off"
        else:
            words = "Hold {talk}: talk"
        return RoomNote(fill(f"{words}\n{{say}}: say something"), NoteKind.QUIET)

    def _buzz(self) -> None:
        for hand in self._player.hands:
            hand.pulse = hand.pulse or Pulse.SOFT_HIT
