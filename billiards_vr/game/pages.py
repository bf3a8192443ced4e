"""What the menu's pages say, and what their buttons ask for."""

from dataclasses import dataclass
from enum import Enum, auto

from billiards_vr.controls.frames import ButtonNames
from billiards_vr.controls.panels import Cell, Panel, Row
from billiards_vr.settings.values import Settings


class Page(Enum):
    MAIN = "Menu"
    SETTINGS = "Settings"
    HEADSET = "Headset settings"
    MOVE = "Move"
    HELP = "Help"
    NEW_GAME = "Start a new game?"
    QUIT = "Quit?"


class Deed(Enum):
    PLAY_ON = auto()
    NEW_GAME = auto()
    QUIT = auto()
    TELEPORT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    GO_TO_CUE_BALL = auto()
    RECENTRE = auto()
    SHOW_HINTS = auto()


@dataclass(frozen=True)
class Adjust:
    setting: str
    steps: int = 1


@dataclass(frozen=True)
class Shift:
    """Moves the world by so many metres, as the player faces."""

    away: float = 0.0
    left: float = 0.0


_SHIFT = 0.1
_BACK = (Cell("Back", Page.MAIN),)
_GOAL = "Sink all the solids or all the stripes, then the 8."
_DESKTOP_HELP = (
    "Walk with W, A, S and D, or the arrows.",
    "Look with the mouse. A ball glows yellow.",
    "Hold the left button to carry it.",
    "Let go over a pocket to sink it,",
    "or while the mouse moves to throw it.",
    "Esc opens the menu, and H this help.",
)


def panel_for(
    page: Page, settings: Settings, controller: ButtonNames | None, is_under_way: bool = False
) -> Panel:
    """`controller` is None on the desktop. Ending a game that is under way is asked about first."""
    match page:
        case Page.MAIN:
            rows = _main(controller is not None, is_under_way)
        case Page.SETTINGS:
            rows = (
                _number(
                    "Mouse sensitivity", "mouse_sensitivity", f"{settings.mouse_sensitivity:.1f}"
                ),
                _flag("Full screen", "full_screen", settings),
                (Cell("Headset settings", Page.HEADSET),),
                _BACK,
            )
        case Page.HEADSET:
            rows = _headset(settings)
        case Page.MOVE:
            rows = _move(settings)
        case Page.HELP:
            lines = _headset_help(controller, settings) if controller else _DESKTOP_HELP
            rows = (*((Cell(line),) for line in (_GOAL, *lines)), _BACK)
        case Page.NEW_GAME | Page.QUIT:
            yes = Cell("Yes", Deed.QUIT if page is Page.QUIT else Deed.NEW_GAME)
            rows = (
                (Cell("This rack is not finished, and will be lost."),),
                (yes, Cell("No", Page.MAIN)),
            )
    return Panel(page.value, rows)


def _main(in_headset: bool, is_under_way: bool) -> tuple[Row, ...]:
    cells = (
        Cell("Play on", Deed.PLAY_ON),
        Cell("New game", Page.NEW_GAME if is_under_way else Deed.NEW_GAME),
        *([Cell("Move", Page.MOVE)] if in_headset else []),
        Cell("Settings", Page.SETTINGS),
        Cell("Help", Page.HELP),
        Cell("Quit", Page.QUIT if is_under_way else Deed.QUIT),
    )
    return tuple((cell,) for cell in cells)


def _headset(settings: Settings) -> tuple[Row, ...]:
    return (
        _flag("Smooth movement", "smooth_movement", settings),
        _number("Snap turn", "snap_turn", f"{settings.snap_turn:g}\u00b0"),
        _flag("Left-handed", "left_handed", settings),
        _flag("Seated", "seated", settings),
        _number("Standing eye height", "eye_height", f"{settings.eye_height:.2f} m"),
        _number("Render scale", "render_scale", f"{settings.render_scale:.0%}"),
        (Cell("Show the button hints again", Deed.SHOW_HINTS),),
        (Cell("Back", Page.SETTINGS),),
    )


def _move(settings: Settings) -> tuple[Row, ...]:
    """All that the sticks, grips and buttons do, for a controller that lacks them."""
    return (
        (Cell("Teleport", Deed.TELEPORT), Cell("Go to the cue ball", Deed.GO_TO_CUE_BALL)),
        (Cell("Turn left", Deed.TURN_LEFT), Cell("Turn right", Deed.TURN_RIGHT)),
        (Cell("Recentre, facing the table", Deed.RECENTRE),),
        (Cell("Shift the world to fit your room"),),
        (
            Cell("Left", Shift(left=_SHIFT)),
            Cell("Nearer", Shift(away=-_SHIFT)),
            Cell("Further", Shift(away=_SHIFT)),
            Cell("Right", Shift(left=-_SHIFT)),
        ),
        _number("Raise the table", "table_raise", f"{settings.table_raise * 100:+.0f} cm"),
        _BACK,
    )


def _headset_help(names: ButtonNames, settings: Settings) -> list[str]:
    lines = [
        "Touch a ball, or point at it: it glows yellow.",
        f"{names.trigger}: hold it. Let go over a pocket to sink it.",
    ]
    if names.stick:
        lines.append(f"{names.stick}: forward teleports, sideways turns.")
        if settings.smooth_movement:
            lines.append(f"The {'right' if settings.left_handed else 'left'} one walks instead.")
    if names.primary:
        lines.append(f"{names.primary}: go to the cue ball.")
    if names.grip:
        lines.append("Both grips: shift, turn and raise the world.")
    return [*lines, f"{names.menu}: the menu. Its Move page also moves you."]


def _flag(words: str, setting: str, settings: Settings) -> Row:
    return Cell(words, share=4), Cell(
        "On" if getattr(settings, setting) else "Off", Adjust(setting), 4
    )


def _number(words: str, setting: str, value: str) -> Row:
    less, more = Cell("\u2013", Adjust(setting, -1)), Cell("+", Adjust(setting, 1))
    return Cell(words, share=4), less, Cell(value, share=2), more
