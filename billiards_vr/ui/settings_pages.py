"""The menu's pages of settings."""

from billiards_vr.model.bindings import KEY_ACTIONS, Bindings, KeyAction, KeyNames
from billiards_vr.model.panels import Cell, Look, Panel, Row
from billiards_vr.storage.settings.values import Settings, Shooting
from billiards_vr.ui.actions import Button, Confirm, Page, Rebind
from billiards_vr.ui.game_pages import guide_row
from billiards_vr.ui.rows import BACK, GAP, in_rows, options, paged, stepper

_ROWS = 7  # of two keys each
_SHOOTING = {
    Shooting.PULL_BACK: "The farther you pull back, the harder the shot.",
    Shooting.MOUSE_STROKE: "The faster you push the mouse forward, the harder the shot.",
}


def overview(settings: Settings, lowered_to: str | None) -> tuple[Row, ...]:
    return (
        guide_row(settings),
        options("Exact figures", settings, "exact_figures", ("Off", "m/s", "mph")),
        GAP,
        stepper("Volume", "volume", f"{settings.volume:.0%}"),
        stepper("Fire and room", "ambience", f"{settings.ambience:.0%}"),
        GAP,
        options("Full screen", settings, "full_screen"),
        options("Quality", settings, "quality"),
        options(
            "If frames are late", settings, "keep_frame_rate", ("Keep the quality", "Lower it")
        ),
        *[(Cell(f"Lowered to {lowered_to}."),)] * bool(lowered_to),
        GAP,
        (
            Cell("Mouse and keys", Page.MOUSE),
            Cell("Headset settings", Page.HEADSET),
            Cell("Headset cue", Page.CUE),
        ),
        BACK,
    )


def headset(settings: Settings) -> tuple[Row, ...]:
    return (
        options("Smooth movement", settings, "smooth_movement"),
        options("Smooth turning", settings, "smooth_turning"),
        stepper("Snap turn", "snap_turn", f"{settings.snap_turn:g}\u00b0"),
        options("Left-handed", settings, "left_handed"),
        options("Seated", settings, "seated"),
        stepper("Standing eye height", "eye_height", f"{settings.eye_height:.2f} m"),
        stepper("Render scale", "render_scale", f"{settings.render_scale:.0%}"),
        GAP,
        (*BACK, Cell("Show the button hints again", Button.SHOW_HINTS, 1.85)),
    )


def headset_cue(settings: Settings, in_headset: bool) -> tuple[Row, ...]:
    smoothing = f"{settings.cue_smoothing:.0%}" if settings.cue_smoothing else "Off"
    return (
        options("The trigger", settings, "aiming", ("Plants the bridge", "Locks the line")),
        options("One controller", settings, "one_handed"),
        options("Left-handed", settings, "left_handed"),
        stepper("Grip, from the tip", "grip_length", f"{settings.grip_length:.2f} m"),
        stepper("Smoothing", "cue_smoothing", smoothing),
        options("Cue adapter", settings, "cue_adapter"),
        GAP,
        (*BACK, *[Cell("Fit a cue adapter", Button.FIT_ADAPTER)] * in_headset),
    )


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
        (_title(info.title), Cell(names[action], Rebind(action)))
        for action, info in KEY_ACTIONS.items()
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
    return Panel(KEY_ACTIONS[action].title, ((Cell(asking),), (Cell(keeping, Page.KEYS),)))
