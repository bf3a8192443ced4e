"""Every game that there is. The menu lists them in this order."""

from billiards_vr.model.table import TableSpec
from billiards_vr.rules.blackball import Blackball
from billiards_vr.rules.cutthroat import Cutthroat
from billiards_vr.rules.eight_ball import EightBall
from billiards_vr.rules.house import House
from billiards_vr.rules.nine_ball import NineBall
from billiards_vr.rules.practice import Practice
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.snooker import SixRed, Snooker
from billiards_vr.rules.straight_pool import StraightPool
from billiards_vr.rules.ten_ball import TenBall
from billiards_vr.rules.three_cushion import ThreeCushion

_ALL: tuple[Rules, ...] = (
    House(),
    EightBall(),
    NineBall(),
    TenBall(),
    StraightPool(),
    Cutthroat(),
    Blackball(),
    Snooker(),
    SixRed(),
    ThreeCushion(),
    Practice(),
)

GAMES = {rules.name: rules for rules in _ALL}


def usual_game(table: TableSpec) -> Rules:
    """The first game with a referee that suits the table."""
    return next(rules for rules in _ALL if rules.has_referee and rules.suits(table))
