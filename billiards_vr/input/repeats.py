"""Tells a key's press from its repeats, which Panda3D reports as more presses on every system."""

from panda3d.core import ButtonEvent

KeyEvent = tuple[int, str]
"""One of ButtonEvent's kinds, and the button's name or the letter typed."""

_PRESS_ENDED_BY = {
    ButtonEvent.T_up: ButtonEvent.T_down,
    ButtonEvent.T_raw_up: ButtonEvent.T_raw_down,
}


class HeldKeys:
    """Whatever reads a window shares one, so a key that is held from one to the next is no press.

    A key has two names: its letter, and its place. X11 repeats both; the others only the letter.
    """

    def __init__(self) -> None:
        self._down: set[KeyEvent] = set()
        self._had_focus = False

    def note_focus(self, has_focus: bool) -> bool:
        """Returns whether the window has just lost it, and so will not hear the keys come up."""
        is_lost, self._had_focus = self._had_focus and not has_focus, has_focus
        if is_lost:
            self._down.clear()
        return is_lost

    def without_repeats(self, events: list[KeyEvent]) -> list[KeyEvent]:
        """The events, less the repeated presses. Typed letters still repeat."""
        kept = []
        for event in events:
            kind, name = event
            if event in self._down:
                continue
            kept.append(event)
            if kind in _PRESS_ENDED_BY:
                self._down.discard((_PRESS_ENDED_BY[kind], name))
            elif kind == ButtonEvent.T_resume_down:  # it was down when the focus came
                self._down.add((ButtonEvent.T_down, name))
            elif kind in _PRESS_ENDED_BY.values() and not name.startswith(("mouse", "wheel")):
                self._down.add(event)
        return kept
