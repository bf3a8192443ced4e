"""The help pages: tables of the player's own keys, or of their controller's buttons."""

from collections.abc import Callable, Iterator, Mapping

from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.match.state import MatchState
from billiards_vr.model.frames import ButtonNames
from billiards_vr.model.panels import Cell, Look, Panel, Row
from billiards_vr.player.player import Player
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.snooker import Snooker
from billiards_vr.storage.settings.values import Aiming, Settings, Shooting
from billiards_vr.ui.actions import Button, Page
from billiards_vr.ui.rows import BACK, GAP, labelled
from billiards_vr.ui.rules_help import RULES

_Line = str | tuple[str, str]
"""A sentence, or a control and what it does. In a control, `{shoot}` is that action's key."""

_TABS = {Page.HELP: "The bar", Page.CUE_HELP: "The cue", Page.WATCHING_HELP: "Watching"}

_PULL_BACK = "Hold the left button", "Pull back, and let go to shoot"
_STROKE = "Hold the left button", "Draw back, and push through"
_HURRY = "Hold {hurry}", "Hurry the computer or a shot"
_UNDO, _GUIDE = ("{undo}", "Undo"), ("{guide}", "Change the aim guide")
_COACH = "{coach}", "Ask the coach for a shot"
_COACHS_AIM = "{coach}", "Ask the coach; again, to take its aim"
_COACH_IN_A_HEADSET = "Ask the coach, in the menu, to be shown a good shot."
_THE_BAR: tuple[_Line, ...] = (
    ("{walk}", "Walk"),
    ("Mouse", "Look. A ball in reach glows"),
    ("Hold the left button", "Carry the glowing ball"),
    ("Let go over a pocket", "Sink it"),
    ("Let go while moving", "Throw it"),
    ("{cue}", "Take up the cue"),
    ("Click a wall screen", "Play bowling or Go Fish"),
    _COACH,
    _UNDO,
    ("{help}", "This help"),
    ("Esc", "The menu, or back a page"),
)
_THE_CUE: tuple[_Line, ...] = (
    ("{cue}", "Take up the cue, or put it down"),
    ("Mouse, {aim}", "Aim. Hold {fine} for fine steps"),
    _PULL_BACK,
    ("Wheel, {power}", "Set the power"),
    ("{shoot}", "Shoot at that power"),
    ("{walk}", "Move the tip. {centre_tip} centres it"),
    ("{raise_butt}, {lower_butt}", "Raise or lower the butt"),
    ("Hold {move_ball}", "Move a ball in hand"),
    ("Right click", "Call a shot, or cancel a stroke"),
    ("{accept_call}", "Accept the call that is offered"),
    _GUIDE,
    _COACHS_AIM,
)
_WATCHING: tuple[_Line, ...] = (
    ("Mouse, wheel", "Look and zoom, while you wait"),
    ("Hold {look}", "The same, while you aim"),
    ("{overhead}", "Look from overhead"),
    _HURRY,
    "",
    ("{replay}", "Replay. Press twice for slow motion"),
    ("Drag, {aim}", "Wind the replay back or on"),
    ("{shoot}", "Pause it, or play on"),
    ("{coach}", "Follow the next ball"),
    ("Click", "Stop it"),
)
_WITH_NO_POCKETS = {
    "Sink it": None,
    "Carry it. Let go over a pocket to sink it": "Carry it",
    "Call a shot, or cancel a stroke": "Cancel a stroke",
    "Accept the call that is offered": None,
    "Call the pocket that the cue points at": None,
}
_AT_SNOOKER = {
    "Call a shot, or cancel a stroke": "Nominate, or cancel a stroke",
    "Accept the call that is offered": "Keep the ball that is nominated",
    "Call the pocket that the cue points at": "Nominate the ball that the cue points at",
}
_FRIENDS: tuple[_Line, ...] = (
    "The menu does not pause play. Under \u201cThe room\u201d are:",
    ("Seats", "Take a side, or partner someone"),
    ("Play the winner", "Wait for the next match"),
    ("People", "Mute anyone. The host can remove"),
    ("Microphone", "It is off until you turn it on"),
    "A red sign shows whenever the others can hear you.",
)
_FRIENDS_AT_THE_DESK: tuple[_Line, ...] = (
    ("{mute}", "Turn the microphone on or off"),
    ("Hold {talk}", "Talk, with push to talk"),
    ("{say}, then a number", "Say a quick phrase"),
)
_BOWLING = (
    "Ten frames, with two balls at each rack.",
    "Strikes come from just beside the head pin.",
    "The ball skids on the oil, and hooks on the last third.",
)
_BOWLING_AT_THE_DESK: tuple[_Line, ...] = (
    ("Flick the ball", "Throw it. A curve hooks it"),
    ("Drag the ball, {left}, {right}", "Where you stand"),
    ("Click, {aim}", "The line, to a place on the lane"),
    ("Wheel", "The speed"),
    ("{forward}, {back}", "The hook"),
    ("{shoot}", "Bowl as the sliders say"),
)
_GO_FISH = (
    "Collect the most pairs, or books of four.",
    "Pick one of your cards, then the player to ask.",
    "If they have that rank, you get it and ask again.",
    "If not, you go fish: draw a card, and your turn ends.",
    "An empty hand draws five more, while the deck lasts.",
)


def rows(page: Page, player: Player) -> tuple[Row, ...]:
    if page is Page.HELP and (screen := player.screens.attended):
        lines = tuple(_at_a_screen(screen.name, player))
        return (*_table(lines, player.keys.fill), GAP, (*BACK, Cell("Play on", Button.PLAY_ON)))
    is_online, match = player.link.state.is_online, player.link.state.match
    if page is Page.RULES_HELP:
        lines = RULES.get(match.rules.name, (match.rules.goal,))
    elif page is Page.FRIENDS_HELP:
        talk = f"{player.controller.menu}, held", "Talk, with push to talk"
        lines = (*_FRIENDS, *([talk] if player.in_headset else _FRIENDS_AT_THE_DESK))
    elif player.in_headset:
        lines = tuple(_in_a_headset(page, player))
    else:
        lines = {Page.HELP: _THE_BAR, Page.CUE_HELP: _THE_CUE, Page.WATCHING_HELP: _WATCHING}[page]
        if player.settings.shooting is Shooting.MOUSE_STROKE:
            lines = tuple(_STROKE if line is _PULL_BACK else line for line in lines)
    refused = (
        *[_HURRY] * is_online,
        *[_UNDO] * match.rules.has_referee,
        *[_GUIDE, _COACH, _COACHS_AIM, _COACH_IN_A_HEADSET] * match.rules.options.no_assists,
    )
    lines = tuple(line for line in _at_this_table(lines, match) if line not in refused)
    if page is Page.HELP and match.rules.name not in RULES:
        drill = player.link.state.drill
        lines = (drill.drill.goal if drill else match.rules.goal, *lines)
    if not player.in_headset:  # so that the buttons stay under the pointer, from page to page
        lines += ("",) * (len(_THE_CUE) - len(lines))
    titles = {Page.RULES_HELP: "Rules"} | _TABS if match.rules.name in RULES else _TABS
    titles = titles | {Page.FRIENDS_HELP: "Friends"} if is_online else titles
    tabs = (Cell(words, tab, is_chosen=tab is page) for tab, words in titles.items())
    keys = [] if player.in_headset else [Cell("Change keys", Page.KEYS)]
    return (tuple(tabs), *_table(lines, player.keys.fill), (*BACK, *keys))


def how_to_play(rules: Rules) -> Panel:
    """For a match that is being set up."""
    lines = _table(RULES.get(rules.name, (rules.goal,)))
    return Panel(rules.title, (*lines, GAP, BACK))


def _at_this_table(lines: tuple[_Line, ...], match: MatchState) -> Iterator[_Line]:
    """Nothing is sunk or called at carom, and snooker has nominations for calls."""
    instead: Mapping[str, str | None] = {}
    if not match.table.holes:
        instead = _WITH_NO_POCKETS
    elif isinstance(match.rules, Snooker):
        instead = _AT_SNOOKER
    for line in lines:
        if isinstance(line, str):
            yield line
        elif meaning := instead.get(line[1], line[1]):
            yield line[0], meaning


def _table(lines: tuple[_Line, ...], fill: Callable[[str], str] = str) -> Iterator[Row]:
    for line in lines:
        if isinstance(line, str):  # a drill's goal is its writer's text, braces and all
            yield (Cell(line, look=Look.CAPTION),)
        else:
            control, meaning = map(fill, line)
            yield labelled(control, Cell(meaning, look=Look.CAPTION), look=Look.TOPIC)


def _at_a_screen(name: str, player: Player) -> Iterator[_Line]:
    if name != BowlingScreen.name:
        yield from _GO_FISH
    elif player.in_headset:
        yield from _BOWLING
        yield f"{player.controller.trigger}, held", "Swing at the screen, and let go"
        yield "Turn your wrist", "Hook it, as you let go"
        yield "Or point at the sliders, and then at Bowl."
    else:
        yield from (*_BOWLING, *_BOWLING_AT_THE_DESK)
    if player.in_headset:
        yield f"{player.controller.trigger}, held", "Hurry, while you wait"
    else:
        yield from (("Hold {hurry}", "Hurry, while you wait"), ("{cue}", "Leave"))


def _in_a_headset(page: Page, player: Player) -> Iterator[_Line]:
    names, settings = player.controller, player.settings
    if page is Page.HELP:
        yield from _getting_about(names, settings)
    elif page is Page.CUE_HELP:
        yield from _shooting(names, settings, player.cue.held.is_one_handed)
    else:
        yield "The menu's This game page replays and undoes."
        yield f"{names.trigger}, held", "In a replay, move sideways to wind it"
        yield names.trigger, "Stop the replay"
        if not player.link.state.is_online:
            yield f"{names.trigger}, held", "Hurry the computer, or a rolling shot"


def _getting_about(names: ButtonNames, settings: Settings) -> Iterator[_Line]:
    yield "Touch a ball, or point at it: it glows."
    yield f"{names.trigger}, held", "Carry it. Let go over a pocket to sink it"
    yield names.trigger, "Play the wall screen that you point at"
    if names.stick:
        yield names.stick, "Forward teleports, sideways turns"
        if settings.smooth_movement:
            yield f"The {'right' if settings.left_handed else 'left'} one", "Walks instead"
    if names.primary:
        yield names.primary, "Go behind the cue ball"
    if names.grip:
        yield "One grip", "Take up the cue"
        yield "Both grips", "Move the world"
    yield names.menu, "The menu. Its Move page also moves you"


def _shooting(names: ButtonNames, settings: Settings, is_one_handed: bool) -> Iterator[_Line]:
    def on(hand: str, control: str) -> str:
        return control if is_one_handed else f"{hand} {control.lower()}"

    yield f"Take the cue from the rack, or {'squeeze one grip' if names.grip else 'from the menu'}."
    holding = "Point it at the cue ball." if is_one_handed else "Your other hand is the bridge."
    yield f"That hand holds it. {holding}"
    if names.stick:
        yield on("Front", names.stick), "Sideways: circle the cue ball"
    if settings.aiming is Aiming.LOCKED_LINE:
        yield on("Front", names.trigger), "Hold it to lock the line. Then stroke"
    else:
        yield on("Front", names.trigger), "Hold it to plant the bridge"
        yield "Ease the butt", "Sideways aims, up or down spins"
        yield "Then stroke", "Along the line of the cue"
    yield on("Back", names.trigger), "Call the pocket that the cue points at"
    yield "Ball in hand: point at it or touch it, with the cue at rest."
    yield _COACH_IN_A_HEADSET
