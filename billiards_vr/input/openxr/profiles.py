"""Which control does what, on each kind of controller. Paths are the OpenXR specification's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from billiards_vr.model.frames import ButtonNames

HANDS = ("/user/hand/left", "/user/hand/right")

_EVERY_CONTROLLER = {"aim": "input/aim/pose", "palm": "input/grip/pose", "buzz": "output/haptic"}


@dataclass(frozen=True)
class Profile:
    inputs: Mapping[str, str | tuple[str, str]]
    """For each action, one input for both hands, or the left's and the right's."""
    names: tuple[ButtonNames, ButtonNames]
    more: tuple[tuple[str, str], ...] = ()
    """Further actions and whole paths."""

    def bindings(self) -> Iterator[tuple[str, str]]:
        for side, hand in enumerate(HANDS):
            for action, path in _EVERY_CONTROLLER.items():
                yield action, f"{hand}/{path}"
            for action, paths in self.inputs.items():
                yield action, f"{hand}/input/{paths if isinstance(paths, str) else paths[side]}"
        yield from self.more


def _both(names: ButtonNames) -> tuple[ButtonNames, ButtonNames]:
    return names, names


PROFILES = {
    "/interaction_profiles/oculus/touch_controller": Profile(
        {
            "trigger": "trigger/value",
            "grip": "squeeze/value",
            "stick": "thumbstick",
            "primary": ("x/click", "a/click"),
            "menu": ("y/click", "b/click"),
        },
        (
            ButtonNames(stick="Stick", grip="Grip", primary="X", menu="Y"),
            ButtonNames(stick="Stick", grip="Grip", primary="A", menu="B"),
        ),
        more=(("menu", "/user/hand/left/input/menu/click"),),
    ),
    "/interaction_profiles/valve/index_controller": Profile(
        {
            "trigger": "trigger/value",
            "grip": "squeeze/force",  # squeeze/value is high whenever the fingers are closed
            "stick": "thumbstick",
            "primary": "a/click",
            "menu": "b/click",
        },
        _both(ButtonNames(stick="Stick", grip="Grip", primary="A", menu="B")),
    ),
    "/interaction_profiles/htc/vive_controller": Profile(
        {
            "trigger": "trigger/value",
            "grip": "squeeze/click",
            "stick": "trackpad",
            "pad_pressed": "trackpad/click",  # a thumb that only rests on the pad means nothing
            "menu": "menu/click",
        },
        _both(ButtonNames(stick="Pad", grip="Grip")),
    ),
    "/interaction_profiles/microsoft/motion_controller": Profile(
        {
            "trigger": "trigger/value",
            "grip": "squeeze/click",
            "stick": "thumbstick",
            "primary": "trackpad/click",
            "menu": "menu/click",
        },
        _both(ButtonNames(stick="Stick", grip="Grip", primary="Pad")),
    ),
    "/interaction_profiles/khr/simple_controller": Profile(
        {"trigger": "select/click", "menu": "menu/click"}, _both(ButtonNames(trigger="Select"))
    ),
}
