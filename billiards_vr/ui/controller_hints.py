"""The hints about a controller, each until its button has been used."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from billiards_vr.model.frames import ButtonNames, Control
from billiards_vr.player.cue.cue import Cue
from billiards_vr.storage.settings.values import Aiming, Settings, Skill


class Hint(NamedTuple):
    skill: Skill | None
    """It is shown until this is learned."""
    control: Control | None
    """It is shown only if the controller has this."""
    words: str
    """In which `{}` stands for the control's name."""


class Caption(NamedTuple):
    """A hint in the words of one hand's controller."""

    words: str
    side: int
    control: Control | None


def controller_hints(
    side: int, names: ButtonNames, settings: Settings, cue: Cue
) -> tuple[Caption, ...]:
    hints = cue_hints(side, cue, settings) if cue.is_up else _with_free_hands(side, names, settings)
    return tuple(captions((h for h in hints if h.skill not in settings.learned), side, names))


def captions(hints: Iterable[Hint], side: int, names: ButtonNames) -> Iterator[Caption]:
    """For those that name no button, or one that the controller has."""
    for _, control, words in hints:
        if name := getattr(names, control.value) if control else " ":
            named = words.format(name if words.startswith("{}") else name.lower())
            yield Caption(named, side, control)


def _with_free_hands(side: int, names: ButtonNames, settings: Settings) -> list[Hint]:
    """The leading hand has the balls, the cue and the teleport; the other has the rest."""
    if side != settings.left_handed:
        return [
            Hint(Skill.GRAB, Control.TRIGGER, "{}: hold a ball"),
            Hint(Skill.TAKE_THE_CUE, Control.GRIP, "{}: take the cue"),
            Hint(Skill.TELEPORT, Control.STICK, "{} forward: teleport"),
            Hint(Skill.TURN, Control.STICK, "{} sideways: turn"),
        ]
    return [
        *[Hint(Skill.WALK, Control.STICK, "{}: walk")] * settings.smooth_movement,
        Hint(Skill.MENU, Control.MENU, "{}: menu" if names.stick else "{}: move, and more"),
        Hint(Skill.GO_TO_CUE_BALL, Control.PRIMARY, "{}: go to the cue ball"),
        Hint(Skill.MOVE_THE_WORLD, Control.GRIP, "Both grips: move the world"),
    ]


def cue_hints(side: int, cue: Cue, settings: Settings) -> list[Hint]:
    """All are for the hand whose trigger holds the cue to its line."""
    held, plants = cue.held, settings.aiming is Aiming.PLANTED_BRIDGE
    if (side == cue.back_hand) != held.is_one_handed:
        return []
    skill, back = Skill.PLANT if plants else Skill.STROKE, "" if held.is_one_handed else "back "
    if held.is_planted:
        return [
            Hint(skill, None, f"Ease the {back}hand sideways to aim, then stroke"),
            Hint(Skill.MOVE_THE_TIP, Control.STICK, "{}: move the tip"),
        ]
    if held.is_locked:
        return [Hint(skill, None, f"Now stroke with the {back}hand")]
    hints = [
        Hint(skill, *_next_step(cue, plants)),
        Hint(Skill.GO_TO_CUE_BALL, Control.PRIMARY, "{}: go to the cue ball"),
        Hint(Skill.ORBIT, Control.STICK, "{} sideways: circle the cue ball"),
    ]
    if cue.calling.wants_pots:
        trigger = "{}" if held.is_one_handed else "Back {}"
        hints.append(Hint(Skill.CALL, Control.TRIGGER, f"{trigger}: call where the cue points"))
    tap = "Tap the {}" if held.is_one_handed else "Back {}"
    if cue.calling.allowed.nominations and not cue.calling.ball:
        hints.append(Hint(Skill.NOMINATE, Control.TRIGGER, f"{tap}: nominate where the cue points"))
    if cue.offer:
        hints.append(Hint(None, Control.TRIGGER, f"{tap}: call the {cue.offer.kind.value}"))
    return hints


def _next_step(cue: Cue, plants: bool) -> tuple[Control | None, str]:
    if cue.held.is_resting:
        hand = "Point" if cue.held.is_one_handed else "Reach this hand out"
        return None, f"{hand} to the cue ball"
    if cue.held.needs_a_new_pull:
        return Control.TRIGGER, f"{{}}: let go, then hold to {'plant' if plants else 'lock'}"
    return Control.TRIGGER, f"{{}}, held: {'plant the bridge' if plants else 'lock the line'}"
