from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.rules import house, practice
from billiards_vr.rules.standing import Standing

FULL = Standing(frozenset(Ball) - {Ball.CUE})


def sink(balls, standing=FULL, judge=house.judge):
    return reduce(
        judge, (Event(0.0, EventKind.POCKET, ball, "side-left") for ball in balls), standing
    )


@given(
    st.permutations([ball for ball in Ball if ball != "8"]), st.sampled_from([0, 5, 12, 13, 14, 15])
)
def test_the_result_follows_from_what_fell_before_the_eight(order, cut):
    before = [ball.number for ball in order[:cut]]
    cleared = {
        max(before.index(number) for number in group): result
        for group, result in ((range(1, 8), "solid win"), (range(9, 16), "stripe win"))
        if set(group) <= set(before)
    }
    assert sink(order[:cut]).result is None
    end = sink([*order[:cut], Ball.EIGHT, *order[cut:]])
    assert end.result == (cleared[max(cleared)] if cleared else "game over")
    assert end.balls == set()


@given(st.sampled_from(Ball), st.sampled_from([k for k in EventKind if k != "pocket"]))
def test_only_a_pocket_changes_the_standing(ball, kind):
    assert house.judge(FULL, Event(0.0, kind, ball)) == FULL


def test_a_group_that_a_scene_leaves_out_counts_as_cleared_first():
    start = Standing(frozenset({Ball.EIGHT, Ball.NINE}))
    assert sink([Ball.EIGHT], start).result == "solid win"
    assert sink([Ball.NINE, Ball.EIGHT], start).result == "stripe win"


@given(st.permutations(list(Ball)))
def test_nobody_wins_or_loses_at_practice(order):
    assert sink(order, judge=practice.judge) == Standing(frozenset())
