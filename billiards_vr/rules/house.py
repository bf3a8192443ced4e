"""House rules: sink balls any way you like, but clear a group before the 8."""

from dataclasses import replace

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.events import Event, EventKind
from billiards_vr.rules import practice
from billiards_vr.rules.standing import Result, Standing

_WINS = {
    Group.SOLIDS: (Result.SOLID_WIN, "The 8 went down after every solid"),
    Group.STRIPES: (Result.STRIPE_WIN, "The 8 went down after every stripe"),
}
_LOSS = (Result.GAME_OVER, "The 8 was sunk too early")


def judge(standing: Standing, event: Event) -> Standing:
    standing = practice.judge(standing, event)
    if event.kind is not EventKind.POCKET or standing.result:
        return standing
    if event.ball is Ball.EIGHT:
        winner = _cleared_group(standing)
        result, reason = _WINS[winner] if winner else _LOSS
        return replace(standing, result=result, reason=reason)
    if (group := event.ball.group) and not standing.left(group):
        return replace(standing, cleared_last=group)
    return standing


def _cleared_group(standing: Standing) -> Group | None:
    """The group cleared last, since its player is at the table. A scene may begin with one gone."""
    return standing.cleared_last or next((g for g in Group if not standing.left(g)), None)
