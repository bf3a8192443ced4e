"""Every game that there is. The menu lists them in this order."""

from billiards_vr.rules.eight_ball import EightBall
from billiards_vr.rules.house import House
from billiards_vr.rules.nine_ball import NineBall
from billiards_vr.rules.practice import Practice
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.ten_ball import TenBall

_ALL: tuple[Rules, ...] = (House(), EightBall(), NineBall(), TenBall(), Practice())

GAMES = {rules.name: rules for rules in _ALL}
