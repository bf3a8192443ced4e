"""The hints that hang by a controller, each until its button has been used."""

from billiards_vr.controls.frames import ButtonNames
from billiards_vr.settings.values import Settings, Skill


def controller_hints(side: int, names: ButtonNames, settings: Settings) -> tuple[str, ...]:
    """The leading hand has the balls and the teleport; the other has the rest."""
    hints: list[tuple[Skill, str | None, str]]
    if side != settings.left_handed:
        hints = [
            (Skill.GRAB, names.trigger, ": hold a ball"),
            (Skill.TELEPORT, names.stick, " forward: teleport"),
            (Skill.TURN, names.stick, " sideways: turn"),
        ]
    else:
        hints = [
            (Skill.WALK, names.stick if settings.smooth_movement else None, ": walk"),
            (Skill.MENU, names.menu, ": menu" if names.stick else ": move, and more"),
            (Skill.GO_TO_CUE_BALL, names.primary, ": go to the cue ball"),
            (Skill.MOVE_THE_WORLD, names.grip and "Both grips", ": move the world"),
        ]
    return tuple(
        name + does for skill, name, does in hints if name and skill not in settings.learned
    )
