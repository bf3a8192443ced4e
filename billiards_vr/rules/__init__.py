"""The rules: events in, standing out. Nothing here knows of time, physics or a display."""

from collections.abc import Callable

from billiards_vr.rules import house, practice
from billiards_vr.rules.standing import Standing
from billiards_vr.scene.scenes import RuleSet
from billiards_vr.table.events import Event

Judge = Callable[[Standing, Event], Standing]

JUDGES: dict[RuleSet, Judge] = {RuleSet.HOUSE: house.judge, RuleSet.PRACTICE: practice.judge}
