"""What both screens share: being stepped up to, choosing who plays, and being saved.

Offline, everyone sees one form. Online, each has their own: a `viewer` is then a member's name.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import AfterValidator, Field

from billiards_vr.arcade import seat_claims
from billiards_vr.arcade.audience import GAME_HELD_FOR, Audience
from billiards_vr.arcade.seat_claims import people_in
from billiards_vr.arcade.seats import SEATS, Seat, Sit, Sitter, taken
from billiards_vr.arcade.seats_page import seats_page
from billiards_vr.model.frames import AimInput
from billiards_vr.model.panels import Box, Form, Look, Widget, Widgets
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import Point
from billiards_vr.storage.schema import FORMAT, Format, Section

SCREEN = Box(-0.5, -9 / 32, 0.5, 9 / 32)


class ScreenButton(Enum):
    NEW_GAME = auto()
    START = auto()
    GO_BACK = auto()
    LEAVE = auto()


def _all_seats(seats: list[Seat]) -> list[Seat]:
    if len(seats) != SEATS:
        raise ValueError(f"there must be {SEATS}, not {len(seats)}")
    return seats


class SavedScreen(Section):
    format: Format
    seats: Annotated[list[Seat], AfterValidator(_all_seats)]
    id: Annotated[str, Field(strict=True, pattern="^[0-9a-f]{1,64}$")] | None = None
    """The game's, for the record."""


class FinalScores(NamedTuple):
    variant: str
    scores: list[int]
    """Each player's. The highest wins."""


class Screen(ABC):
    """A wall screen's game. Its form is rebuilt only after `mark_changed`, so idling is free."""

    name: ClassVar[str]
    """It also names its saved game."""
    pastime: ClassVar[str]
    """What it plays, as in "play bowling"."""
    fewest_players: ClassVar[int]

    def __init__(self, seats: list[Seat], seed: int) -> None:
        self.seats = seats
        """The current game's seats, empty ones too."""
        self.draft: list[Seat] | None = None
        """The next game's seats, while they are being chosen."""
        self.is_attended = False
        self.is_swung_at = False
        """Whether anyone at it has controllers."""
        self.new_sounds: list[tuple[Sound, float]] = []
        """The sounds that have begun, and how loudly. Whoever reads them clears them."""
        self.revision = 0
        """Counts the changes that are worth saving."""
        self.games_started = 0
        self.changes = 0
        """Counts the changes to the form."""
        self.audience: Audience | None = None
        """None unless the bar is online."""
        self._rng = random.Random(f"{self.name} {seed}")
        self._forms: dict[str, Form] = {}

    @property
    def players(self) -> list[Seat]:
        return taken(self.seats)

    @property
    def form(self) -> Form:
        return self.form_for("")

    def form_for(self, viewer: str) -> Form:
        if self.audience and viewer not in (*self.audience.attending, *people_in(self.seats)):
            viewer = ""  # they all see the same
        if viewer not in self._forms:
            groups = (
                [self._seats_page(self.draft, viewer)] if self.draft else [*self._groups(viewer)]
            )
            shown = groups if self.is_attended else (*groups, _INVITATION)
            self._forms[viewer] = Form(SCREEN, tuple(shown))
        return self._forms[viewer]

    @property
    def is_idle(self) -> bool:
        """Whether time would change nothing."""
        return self.is_still and not (self.is_attended or self.new_sounds)

    @property
    def can_be_hurried(self) -> bool:
        """Whether a game is going on by itself."""
        is_over = self.is_still and self.is_finished
        is_going = self.has_begun and not (self.draft or is_over or self.awaits_a_person)
        return is_going and not self.audience

    def is_turn_of(self, viewer: str) -> bool:
        """Whether they are to play, and are at the screen."""
        if not (self.audience and self.awaits_a_person):
            return self.awaits_a_person
        return viewer == self._player_up.name and viewer in self.audience.attending

    def is_guarded_from(self, viewer: str) -> bool:
        """Whether it is other people's game, which they may only watch."""
        audience = self.audience
        if not (audience and self.has_begun) or (self.is_finished and self.is_still):
            return False
        owners = set(filter(None, map(audience.owner, self.seats)))
        return bool(owners) and viewer not in owners and audience.unplayed_for < GAME_HELD_FOR

    def mark_changed(self) -> None:
        """Mark the form as out of date."""
        self._forms.clear()
        self.changes += 1

    def set_audience(self, names: frozenset[str], attending: Mapping[str, bool]) -> None:
        """Online, after `attend`: say who is in the room, and who is at this screen."""
        self.audience = audience = self.audience or Audience()
        arrivals = [name for name in attending if name not in audience.attending]
        audience.names, audience.attending = names, attending
        if self.draft and all(map(self.is_guarded_from, attending)):
            self.draft = None  # or onlookers would hold the game up
        self._seat(arrivals)
        self.count_absence(0.0)
        self.mark_changed()

    def count_absence(self, seconds: float) -> None:
        """Online: count the time for which a game's players have been away, even when idle."""
        if not (audience := self.audience):
            return
        was_held = audience.unplayed_for < GAME_HELD_FOR
        is_played = audience.attending and any(
            audience.owner(seat) in audience.attending for seat in self.seats
        )
        audience.unplayed_for = 0.0 if is_played else audience.unplayed_for + seconds
        if was_held != (audience.unplayed_for < GAME_HELD_FOR):
            self.mark_changed()

    def attend(self, is_attended: bool) -> None:
        self.is_attended = is_attended
        self.draft = list(self.seats) if is_attended and not self.has_begun else None
        self.mark_changed()

    def rename(self, seat: int, name: str) -> None:
        if self.draft:
            self.draft[seat] = self.draft[seat].model_copy(update={"name": name})
            self.mark_changed()

    def press(self, action: Hashable, place: Point = (0.0, 0.0), viewer: str = "") -> None:
        match action:
            case ScreenButton.NEW_GAME:
                self.draft = list(self.seats)
                self._seat(self.audience.attending if self.audience else ())
            case ScreenButton.GO_BACK:
                self.draft = None
            case ScreenButton.START if self.draft and len(taken(self.draft)) >= self.fewest_players:
                self.seats, self.draft = self.draft, None
                self._start()
                self.revision += 1
                self.games_started += 1
            case Sit(seat, Sitter.PERSON) if self.draft and self.audience:
                self.draft = seat_claims.moved_to(self.draft, viewer, seat)
            case Sit(seat, sitter) if self.draft:
                self.draft[seat] = self.draft[seat].model_copy(update={"sitter": sitter})
            case _:
                self._press(action, place)
        self.mark_changed()

    def saved(self) -> dict[str, Any]:
        seats = [seat.model_dump(mode="json") for seat in self.seats]
        return {"format": FORMAT, "seats": seats, **self._saved()}

    @property
    @abstractmethod
    def has_begun(self) -> bool: ...

    @property
    @abstractmethod
    def is_finished(self) -> bool: ...

    @property
    @abstractmethod
    def awaits_a_person(self) -> bool: ...

    @property
    @abstractmethod
    def final_scores(self) -> FinalScores:
        """Of a game that is finished."""

    @property
    @abstractmethod
    def is_still(self) -> bool:
        """Whether the last delivery, or request, has been played out."""

    @property
    @abstractmethod
    def picture(self) -> object:
        """What lies behind the form. It is equal to the last one if nothing has moved."""

    @property
    @abstractmethod
    def hints(self) -> tuple[str, ...]:
        """What the mouse and the keys can do just now. `{shoot}` stands for that action's key."""

    @abstractmethod
    def seen_by(self, viewer: str, hovered: Sequence[Hashable]) -> object:
        """Online, in place of `picture`: all that their machine needs to make it, and no more."""

    @abstractmethod
    def resume(self, tables: dict[str, Any], source: str) -> None:
        """Go on with a saved game. Raises SceneError, and changes nothing, if it is impossible."""

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """What is moving comes to rest, but the computer waits while nobody is there."""

    def hover(self, actions: Sequence[Hashable]) -> None:  # noqa: B027
        """Called in each frame, with the buttons that the pointers are over."""

    def drag(self, action: Hashable, place: Point) -> None:  # noqa: B027
        """Called in each frame after a press, until the button is let go."""

    def read_keys(self, aim: AimInput, is_shot: bool) -> None:  # noqa: B027
        """Called in each frame in which a key is pressed."""

    @property
    @abstractmethod
    def _player_up(self) -> Seat:
        """The seat whose turn it is. It is valid while a person is awaited."""

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _press(self, action: Hashable, place: Point) -> None: ...

    @abstractmethod
    def _groups(self, viewer: str) -> Iterable[Widgets]: ...

    @abstractmethod
    def _saved(self) -> dict[str, Any]: ...

    def _is_computers(self, seat: Seat) -> bool:
        """The computer plays on for someone who has left the room."""
        return seat.is_computer or bool(self.audience and not self.audience.owner(seat))

    @property
    def _computer_may_play(self) -> bool:
        """It waits while nobody is there, and for a game whose people have all left the room."""
        if self.audience and people_in(self.seats):
            return self.is_attended and any(map(self.audience.owner, self.seats))
        return self.is_attended

    def _exits(self, upper: Box, lower: Box, viewer: str) -> Widgets:
        if self.audience and viewer not in self.audience.attending:
            return ()
        leave = Widget(lower, Look.BUTTON, "Leave", 0.022, ScreenButton.LEAVE)
        if self.is_guarded_from(viewer):
            return (leave,)
        return Widget(upper, Look.BUTTON, "New game", 0.022, ScreenButton.NEW_GAME), leave

    def _seat(self, names: Iterable[str]) -> None:
        """Online: seat these people in the draft, and unseat any who are not at the screen."""
        if self.audience and self.draft:
            self.draft = seat_claims.with_only(self.draft, self.audience.attending)
            for name in names:
                self.draft = seat_claims.joined_by(self.draft, name)

    def _options(self, row: Box) -> Widgets:
        """One more row for the page of seats."""
        return ()

    def _seats_page(self, seats: Sequence[Seat], viewer: str) -> Widgets:
        is_going = self.has_begun and not self.is_finished
        back = ("Leave", ScreenButton.LEAVE)
        if is_going and not self.is_guarded_from(viewer):
            back = ("Back to the game", ScreenButton.GO_BACK)
        words = "Start, and end the game in hand" if is_going else "Start"
        lack = self._why_not_start(seats, viewer)
        start = (lack, None) if lack else (words, ScreenButton.START)
        return seats_page(seats, viewer if self.audience else None, self._options, back, start)

    def _why_not_start(self, seats: Sequence[Seat], viewer: str) -> str:
        if len(taken(seats)) < self.fewest_players:
            return "Seat a player" if self.fewest_players == 1 else "Seat at least two players"
        people = people_in(seats) if self.audience else []
        if self.is_guarded_from(viewer) or (people and viewer not in people):
            return "Waiting for the players"
        return ""


def banner(words: str, y: float, letters: float, x: float = 0.0, widest: float = 0.94) -> Widget:
    width = min(widest, letters * (0.5 * len(words) + 1.2))
    return Widget(Box.around(x, y, width, 1.55 * letters), Look.BANNER, words, letters)


_INVITATION = (banner("Step up to play", -0.225, 0.045),)
