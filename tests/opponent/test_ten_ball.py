import pytest

from billiards_vr.model.players import Level
from billiards_vr.opponent.playbooks import playbook_of
from billiards_vr.rules.games import GAMES


def abilities(level):
    return (playbook_of(GAMES[game]).ability(level) for game in ("nine-ball", "ten-ball"))


def test_the_beginner_aims_more_truly_than_at_nine_ball_except_on_the_winning_ball():
    nine, ten = abilities(Level.BEGINNER)
    assert next(abilities(Level.CASUAL)).error.aim < ten.error.aim < nine.error.aim
    assert ten.error.aim * ten.nerves == pytest.approx(nine.error.aim * nine.nerves)


@pytest.mark.parametrize("level", [Level.CASUAL, Level.STRONG, Level.EXPERT])
def test_the_other_levels_play_as_at_nine_ball(level):
    nine, ten = abilities(level)
    assert ten == nine
