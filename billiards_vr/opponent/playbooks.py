"""Which playbook each game is played by."""

from billiards_vr.opponent.british.blackball import BlackballPlaybook
from billiards_vr.opponent.british.snooker import SnookerPlaybook
from billiards_vr.opponent.cutthroat import CutthroatPlaybook
from billiards_vr.opponent.playbook import Playbook
from billiards_vr.opponent.straight_pool.playbook import StraightPoolPlaybook
from billiards_vr.opponent.ten_ball import TenBallPlaybook
from billiards_vr.opponent.three_cushion.playbook import ThreeCushionPlaybook
from billiards_vr.rules.protocol import Rules

_POOL = Playbook()
_OTHERS: dict[str, Playbook] = {
    "ten-ball": TenBallPlaybook(),
    "straight-pool": StraightPoolPlaybook(),
    "cutthroat": CutthroatPlaybook(),
    "blackball": BlackballPlaybook(),
    "snooker": SnookerPlaybook(),
    "six-red": SnookerPlaybook(),
    "three-cushion": ThreeCushionPlaybook(),
}


def playbook_of(rules: Rules) -> Playbook:
    return _OTHERS.get(rules.name, _POOL)
