"""The lag: each side rolls a ball off the foot cushion, and the nearer to the head one breaks."""

from dataclasses import replace

from billiards_vr.model.events import EventKind
from billiards_vr.model.rulings import Finding, Reason, Ruling
from billiards_vr.model.turns import Turn
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.shot import Shot

_TIE = 0.001  # m


def lag_distance(shot: Shot) -> float | None:
    """How far from the head cushion it stopped. None unless it met the foot once, and no side."""
    place = shot.after.get(shot.cue_ball)
    cushions = [event.other for event in shot.events if event.kind is EventKind.CUSHION]
    if (
        not place
        or cushions not in (["foot"], ["foot", "head"])
        or len(cushions) < len(shot.events)
    ):
        return None
    table = shot.table
    distance = place[0] + (table.half_size[0] - table.nose_reach(table.balls[shot.cue_ball].radius))
    return max(0.0, distance) if distance > -_TIE else None  # else it is in a pocket's mouth


def judge_lag(turn: Turn, shot: Shot, rules: Rules) -> Ruling:
    distance = lag_distance(shot)
    reason = Reason.BAD_LAG if distance is None else Reason.LAGGED
    lagged = Finding(reason, side=turn.player, distance=distance)
    distance = shot.table.length if distance is None else distance
    if turn.player == 1:
        return Ruling(replace(turn.passed(), lag_to_beat=distance), (lagged,), is_rerack=True)
    if abs(distance - turn.lag_to_beat) < _TIE:
        return Ruling(Turn.of_a_lag(), (lagged, Finding(Reason.LAG_TIED)), is_rerack=True)
    winner = 2 if distance < turn.lag_to_beat else 1
    wins = Finding(Reason.WINS_THE_LAG, side=winner)
    return Ruling(rules.turn_to_break(winner, turn.racks), (lagged, wins), is_rerack=True)
