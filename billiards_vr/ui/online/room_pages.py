"""The menu's pages for someone who is in a room."""

from billiards_vr.bar.link import Link
from billiards_vr.bar.members import COMPUTER, Guest
from billiards_vr.bar.requests import Say, SeatCommand, TakeSeat
from billiards_vr.model.online import AnswerKnock, OnlineCommand, RemoveGuest
from billiards_vr.model.panels import Cell, Look, Row
from billiards_vr.player.player import Player
from billiards_vr.printable import printable
from billiards_vr.ui.actions import Action, Button, Confirm, Copy, MicrophoneMode, Mute, Page
from billiards_vr.ui.online.words import PHRASES, names_in_words
from billiards_vr.ui.online_menu import OnlineMenu
from billiards_vr.ui.rows import BACK, GAP, labelled, onward, paged, paragraph, stepper

_PLAY_ON = onward("Play on", Button.PLAY_ON)
_ROUTER_QUESTION = (
    "Friends elsewhere can reach you only through an open port on your router. "
    "Shall the game ask the router to open one, until the room ends? "
    "Anyone who comes in still needs your invitation."
)


def leaving_the_room(online: OnlineMenu, action: Action) -> Action:
    """A host must confirm it first."""
    warning = "You are the host, so this ends the room for everyone."
    return Confirm(warning, action) if online.state.is_hosting else action


def shortcuts(online: OnlineMenu) -> Row:
    """The row that the main page gains in a room."""
    first = Cell("The room", Page.ROOM)
    if online.state.knocks:
        first = Cell("Answer the door", Page.KNOCKS, is_chosen=True)
    return first, Cell("Say something", Page.PHRASES)


def room(online: OnlineMenu, player: Player) -> tuple[Row, ...]:
    state, count = online.state, len(player.link.state.guests)
    modes = (Cell(m.value, m, is_chosen=m is online.microphone) for m in MicrophoneMode)
    leave = leaving_the_room(online, OnlineCommand.LEAVE)
    return (
        *[(Cell("Invite friends", Page.INVITE),)] * state.is_hosting,
        (Cell(f"People ({count})", Page.PEOPLE), Cell("Seats at the table", Page.SEATS)),
        labelled("Microphone", *modes),
        (Cell(_how_to_talk(online.microphone, player)),),
        *paragraph(state.voice.trouble, Look.HEADING),
        stepper("Voices", "voice_volume", f"{player.settings.voice_volume:.0%}"),
        GAP,
        (*BACK, Cell("Help", Page.FRIENDS_HELP), Cell("Leave the room", leave)),
    )


def invite(online: OnlineMenu) -> tuple[Row, ...]:
    state = online.state
    far: tuple[Row, ...] = ((Cell("Invite friends elsewhere", Page.ROUTER),),)
    if state.far_invitation:
        far = _invitation("For friends elsewhere", state.far_invitation)
        if not (state.router and state.router.is_open):
            far += ((Cell("It needs a port to be opened first", Page.ROUTER),),)
    return (
        *_invitation("For friends on your network", state.invitation),
        *far,
        (Cell(online.clipboard_note),),
        *_at_the_door(online),
        (Cell("The room", Page.ROOM), _PLAY_ON),
    )


def router(online: OnlineMenu) -> tuple[Row, ...]:
    state = online.state
    if state.is_asking_the_router:
        return (Cell("Asking your router\u2026"),), BACK
    if not state.router:
        yes = Cell("Yes, ask it", OnlineCommand.ASK_THE_ROUTER)
        return (*paragraph(_ROUTER_QUESTION), (yes, Cell("No", Page.INVITE)))
    if not state.router.is_open:
        again = Cell("Ask again", OnlineCommand.ASK_THE_ROUTER)
        return (*paragraph(state.router.trouble), (*BACK, again))
    return (
        *paragraph(f"Your router has opened the port. {state.router.trouble}"),
        *_invitation("For friends elsewhere", state.far_invitation),
        (Cell(online.clipboard_note),),
        (*BACK, _PLAY_ON),
    )


def knocks(online: OnlineMenu, number: int) -> tuple[Row, ...]:
    rows = [
        (
            Cell(printable(knock.name), share=1.6),
            Cell("Let in", AnswerKnock(knock.number, is_welcome=True)),
            Cell("Turn away", AnswerKnock(knock.number, is_welcome=False)),
        )
        for knock in online.state.knocks
    ]
    shown, more = paged(rows, number)
    return (
        (Cell("They are on your network, and have no invitation."),),
        *shown,
        (*more, Cell("Later", Page.MAIN)),
    )


def people(online: OnlineMenu, link: Link) -> tuple[Row, ...]:
    return (*(_person(online, guest, link) for guest in link.state.guests), GAP, BACK)


def phrases(in_headset: bool) -> tuple[Row, ...]:
    cells = [
        Cell(words if in_headset else f"{number}   {words}", Say(phrase))
        for number, (phrase, words) in enumerate(PHRASES.items(), 1)
    ]
    return (*zip(cells[::2], cells[1::2], strict=True), (Cell("Play on", Button.PLAY_ON),))


def seats(link: Link) -> tuple[Row, ...]:
    seating, me = link.state.seating, link.member
    rows = [_side(link, side) for side in range(1, len(seating.sides) + 1)]
    if not rows:
        rows += paragraph("This game has no sides, so anyone may play at any time.")
        rows.append((Cell("Start a match", Button.PLAY_A_FRIEND),))
    if seating.waiting:
        rows += paragraph(f"To play the winner: {names_in_words(seating.waiting, me, ', ')}")
    if me in seating.waiting:
        rows.append((Cell("Leave the list", SeatCommand.LEAVE_THE_LIST),))
    elif seating.sides and not link.would_refuse(SeatCommand.JOIN_THE_LIST):
        rows.append((Cell("Play the winner", SeatCommand.JOIN_THE_LIST),))
    return (*rows, GAP, (*BACK, _PLAY_ON))


def _side(link: Link, side: int) -> Row:
    players, way = link.state.seating.players_of(side), Cell("")
    if link.member in players:
        way = Cell("Leave the seat", SeatCommand.LEAVE_THE_SEAT)
    elif not link.would_refuse(TakeSeat(side)):
        is_a_persons = players and COMPUTER not in players
        way = Cell("Be their partner" if is_a_persons else "Take this side", TakeSeat(side))
    names = names_in_words(tuple(sorted(players)), link.member, " and ")
    return (
        Cell(f"Side {side}", share=0.45, look=Look.HEADING),
        Cell(names or "Free", share=1.6),
        way,
    )


def _person(online: OnlineMenu, guest: Guest, link: Link) -> Row:
    (number, name), state = guest.member, online.state
    is_me, is_muted = guest.member == link.member, number in online.muted
    remarks = (
        "you" * is_me,
        "host" * guest.is_host,
        "away" * guest.is_away,
        "talking" * (number in state.voice.talking),
    )
    mute = Cell("Unmute" if is_muted else "Mute", Mute(number), is_chosen=is_muted)
    warning = f"{name} will be removed for good, and the invitation will change."
    remove = Cell("Remove", Confirm(warning, RemoveGuest(number)))
    buttons = [mute, *[remove] * state.is_hosting]
    return (
        Cell(name, share=2),
        Cell(", ".join(filter(None, remarks)), share=1.2, look=Look.FAINT),
        *([Cell("")] * len(buttons) if is_me else buttons),
    )


def _invitation(heading: str, invitation: str) -> tuple[Row, ...]:
    return (
        (Cell(heading, share=3), Cell("Copy", Copy(invitation))),
        (Cell(invitation, look=Look.BOX, is_large=True),),
    )


def _at_the_door(online: OnlineMenu) -> list[Row]:
    """A way to answer a knock, since a host often waits on the invitation's page."""
    return [shortcuts(online)[:1]] if online.state.knocks else []


def _how_to_talk(mode: MicrophoneMode, player: Player) -> str:
    if mode is MicrophoneMode.OFF:
        return "Nobody can hear you."
    if mode is MicrophoneMode.ON:
        return "Everyone in the room can hear you."
    if player.in_headset:
        return f"Hold {player.controller.menu} to talk. A quick press is still the menu."
    return player.keys.fill("Hold {talk} to talk.")
