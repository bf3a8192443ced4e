"""The menu's pages for getting into a room."""

from itertools import pairwise

from billiards_vr.model.online import (
    MOST_GUESTS,
    PROTOCOL,
    JoinRoom,
    KnockAt,
    NearbyRoom,
    OnlineCommand,
)
from billiards_vr.model.panels import Cell, Look, Row
from billiards_vr.printable import printable
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.actions import Button, OnlineButton, Page, Rename, TypeLetters
from billiards_vr.ui.game_pages import KEYBOARD
from billiards_vr.ui.online.words import PROGRESS
from billiards_vr.ui.online_menu import OnlineMenu
from billiards_vr.ui.rows import BACK, GAP, explained, labelled, onward, paged, paragraph, stepper

_MOST_SHOWN = 40  # letters of a draft
_GROUP_STARTS = (0, 5, 10, 15, 20)


def friends(online: OnlineMenu, settings: Settings) -> tuple[Row, ...]:
    ways = (
        ("Host a room", OnlineCommand.HOST, "You get an invitation to send"),
        ("Join a room", Page.JOIN, "With a friend's invitation"),
        ("Rooms nearby", Page.NEARBY, "On your own network"),
    )
    return (
        labelled("Your name", Cell(settings.players[0], Rename(1))),
        stepper("Your look", "look", settings.look.capitalize()),
        GAP,
        *(explained(words, action, what) for words, action, what in ways),
        *_trouble(online, Page.FRIENDS),
        GAP,
        BACK,
    )


def join(online: OnlineMenu, in_headset: bool) -> tuple[Row, ...]:
    keys = [
        tuple(Cell(key, TypeLetters(key)) for key in row if key.isalnum())
        for row in (KEYBOARD if in_headset else ())
    ]
    delete = [Cell("Delete", TypeLetters("\b"))] * in_headset
    return (
        (Cell(online.clipboard_note or "Paste or type the invitation that your friend sent."),),
        (Cell(f"{_as_shown(online.draft)}_", look=Look.BOX, is_large=True),),
        *keys,
        (Cell("Paste", OnlineButton.PASTE), *delete, Cell("Clear", OnlineButton.CLEAR)),
        *_trouble(online, Page.JOIN),
        GAP,
        (*BACK, onward("Join", OnlineButton.JOIN)),
    )


def nearby(online: OnlineMenu, number: int) -> tuple[Row, ...]:
    rooms, more = paged([_of_a_room(room) for room in online.state.nearby], number)
    looking = "Looking for rooms on your network. For a friend elsewhere, you need an invitation."
    return (*(rooms or paragraph(looking)), *_trouble(online, Page.NEARBY), GAP, (*BACK, *more))


def connecting(online: OnlineMenu) -> tuple[Row, ...]:
    return (Cell(PROGRESS.get(online.state.stage, "")),), (Cell("Cancel", OnlineCommand.LEAVE),)


def ended(online: OnlineMenu, has_saves: bool) -> tuple[Row, ...]:
    again = []
    if isinstance(online.last_try, JoinRoom | KnockAt) and not online.state.was_removed:
        again.append(Cell("Join again", online.last_try))
    return (
        *paragraph(online.trouble or "The room has closed."),
        *(paragraph("Unfinished games are saved, and can be hosted again.") if has_saves else ()),
        (
            Cell("Play on", Button.PLAY_ON),
            *[Cell("Resume a game", Page.RESUME)] * has_saves,
            *again,
        ),
    )


def _as_shown(draft: str) -> str:
    """Bare letters are grouped as an invitation's are, to be checked against it."""
    if len(draft) > _MOST_SHOWN:
        return printable(f"...{draft[-_MOST_SHOWN:]}")
    if not draft.isalnum():
        return printable(draft)
    groups = [draft[start:end] for start, end in pairwise((*_GROUP_STARTS, _MOST_SHOWN))]
    return "-".join(filter(None, groups))


def _of_a_room(room: NearbyRoom) -> Row:
    people = "1 person" if room.people == 1 else f"{room.people} people"
    way_in = Cell("Ask to join", KnockAt(room))
    if room.protocol != PROTOCOL:
        way_in = Cell(f"{'You' if room.protocol > PROTOCOL else 'They'} must update")
    elif room.people >= MOST_GUESTS:
        way_in = Cell("Full")
    return Cell(printable(room.name), share=1.4), Cell(people, share=0.7), way_in


def _trouble(online: OnlineMenu, page: Page) -> tuple[Row, ...]:
    return paragraph(online.trouble, Look.HEADING) if online.page_of_the_try is page else ()
