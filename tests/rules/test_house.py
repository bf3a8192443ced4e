from hypothesis import given
from hypothesis import strategies as st

from billiards_vr import simulate_text
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import POOL_BALLS
from billiards_vr.model.turns import Turn
from billiards_vr.rules.games import GAMES


def result_of(order, rules="house", balls=POOL_BALLS.object_balls):
    """The group that wins, "game over", or None while the game goes on."""
    turn, left = Turn(), set(balls)
    for ball in order:
        left -= {ball}
        ruling = GAMES[rules].judge_pot(turn, ball, left)
        turn = ruling.turn if ruling else turn
    return (turn.group or "game over") if turn.is_won else None


@given(
    st.permutations([ball for ball in POOL_BALLS if ball != "8"]),
    st.sampled_from([0, 5, 12, 13, 14, 15]),
)
def test_the_result_follows_from_what_fell_before_the_eight(order, cut):
    before = [ball.number for ball in order[:cut]]
    cleared = {
        max(before.index(number) for number in numbers): group
        for numbers, group in ((range(1, 8), Group.SOLIDS), (range(9, 16), Group.STRIPES))
        if set(numbers) <= set(before)
    }
    assert result_of(order[:cut]) is None
    end = result_of([*order[:cut], Ball(8), *order[cut:]])
    assert end == (cleared[max(cleared)] if cleared else "game over")


def test_an_eight_that_leaves_the_table_ends_nothing():
    [move] = simulate_text("[[moves]]\ndrop = { ball = 8, at = [0, -1.5, 0.1] }").moves
    assert (move.events[-1].kind, move.scoreboard.result, "8" in move.balls) == (
        "off-table",
        None,
        True,
    )


def test_a_group_that_a_scene_leaves_out_counts_as_cleared_first():
    balls = [Ball(8), Ball(9)]
    assert result_of([Ball(8)], balls=balls) is Group.SOLIDS
    assert result_of([Ball(9), Ball(8)], balls=balls) is Group.STRIPES


@given(st.permutations(list(POOL_BALLS)))
def test_nobody_wins_or_loses_at_practice(order):
    assert result_of(order, "practice") is None
