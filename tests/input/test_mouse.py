"""Looking round works whatever the window system does with a warp."""

import pytest

from billiards_vr.input.mouse import MouseLook

SIZE, FRAME = (1280, 720), 1 / 60


class Pointer:
    """Confined to the window. A warp "works", is "ignored", or is "undone" by the next move."""

    def __init__(self, warps):
        self.warps, self.true, self.reported = warps, (640, 360), (640, 360)
        self.look = MouseLook(self.warp)
        self.move(0)

    def warp(self, x, y):
        if self.warps != "ignored":
            self.reported = (x, y)
        if self.warps == "works":
            self.true = (x, y)

    def move(self, right):
        if right:
            self.true = self.reported = (min(1279, max(0, self.true[0] + right)), self.true[1])
        return self.look.movement(self.reported, SIZE, FRAME, is_relative=False)[0]


@pytest.mark.parametrize(
    "steps",
    [[7] * 500, [-40, 0] * 50, [250, 0] * 20, [20] * 40 + [300, 310, 290, 300] + [-5] * 9],
    ids=["slow", "halting", "scripted", "flick"],
)
def test_where_warps_work_every_pixel_counts(steps):
    pointer = Pointer("works")
    assert [pointer.move(step) for step in steps] == steps


@pytest.mark.parametrize("warps", ["ignored", "undone"])
def test_where_warps_fail_the_view_follows_the_mouse_and_an_edge_keeps_it_turning(warps):
    pointer = Pointer(warps)
    for step in [10, 0] * 25:
        pointer.move(step)
    steps = [10, 0, 0, -10, 5, 0] * 5
    assert [pointer.move(step) for step in steps] == steps

    for _ in range(60):
        pointer.move(10)
    assert sum(pointer.move(0) for _ in range(60)) == pytest.approx(700)
    assert (pointer.move(-20), pointer.move(0)) == (-20, 0)


def test_a_relative_pointer_is_never_warped():
    look = MouseLook(warp=lambda x, y: pytest.fail("warped"))
    moves = [look.movement((x, -x), SIZE, FRAME, is_relative=True) for x in (0, 3000, 9000)]
    assert moves == [(0, 0), (3000, -3000), (6000, -6000)]
