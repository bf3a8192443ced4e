"""The menu's pages for the mouse, and for changing the keys."""

from billiards_vr.model.bindings import USES, Bindings, KeyAction, KeyNames
from billiards_vr.model.panels import Cell, Look, Panel, Row
from billiards_vr.storage.settings.values import Settings, Shooting
from billiards_vr.ui.actions import Button, Confirm, Page, Rebind
from billiards_vr.ui.rows import BACK, GAP, in_rows, options, paged, stepper

_ROWS = 7  # of two keys each
_SHOOTING = {
    Shooting.PULL_BACK: "The farther you pull back, the harder the shot.",
    Shooting.MOUSE_STROKE: "The faster you push the mouse forward, the harder the shot.",
}


def mouse(settings: Settings) -> tuple[Row, ...]:
    return (
        options("To shoot", settings, "shooting", ("Pull and let go", "Stroke")),
        (Cell(_SHOOTING[settings.shooting]),),
        stepper("Sensitivity", "mouse_sensitivity", f"{settings.mouse_sensitivity:.1f}"),
        options("Up and down", settings, "invert_y", ("Usual", "Inverted")),
        stepper("Field of view", "field_of_view", f"{settings.field_of_view:g}\u00b0"),
        GAP,
        (*BACK, Cell("Change the keys", Page.KEYS)),
    )


def keys(names: KeyNames, number: int, note: str) -> tuple[Row, ...]:
    pairs = [
        (_title(use.title), Cell(names[action], Rebind(action))) for action, use in USES.items()
    ]
    pairs += [(_title(""), Cell(""))] * (len(pairs) % 2)
    shown, more = paged([(*left, *right) for left, right in in_rows(pairs, 2)], number, _ROWS)
    question = Confirm("Go back to the usual keys?", Button.RESET_THE_KEYS)
    reset = [Cell("Reset", question)] * (names.bindings != Bindings())
    return (
        (Cell(note or "Click a key to change it."),),
        *shown,
        GAP,
        (*BACK, *more, *reset),
    )


def _title(words: str) -> Cell:
    return Cell(words, share=1.7, look=Look.CAPTION)


def new_key(names: KeyNames, action: KeyAction, note: str) -> Panel:
    asking, keeping = note or "Press the key that you want.", f"Keep {names[action]}"
    return Panel(USES[action].title, ((Cell(asking),), (Cell(keeping, Page.KEYS),)))
