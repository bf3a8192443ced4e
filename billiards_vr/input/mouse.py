"""Turns pointer positions into mouse movement, on window systems that each fail in their own way.

A captured pointer is hidden and kept in the window. It is warped back to the middle when it
strays. Where warping does nothing, the pointer comes to rest against an edge, and holding it there
keeps the view turning.
"""

from collections.abc import Callable

Pixel = tuple[float, float]

_EDGE = 2  # pixels
_EDGE_TURN = 700.0  # pixels a second
_FAILURES_TO_GIVE_UP = 3


class MouseLook:
    def __init__(self, warp: Callable[[int, int], object]) -> None:
        self._warp = warp
        self._last: Pixel | None = None
        self._warped_to: Pixel | None = None
        self._failures = 0

    def forget(self) -> None:
        """The pointer's next position is a fresh start, not a movement."""
        self._last = self._warped_to = None

    def movement(
        self, pointer: Pixel, size: tuple[int, int], seconds: float, is_relative: bool
    ) -> Pixel:
        """Pixels right and down since the last call. A relative pointer has no edges to stop at."""
        start = self._last or pointer
        if self._warped_to:
            # The warp may not have happened: start from whichever place the pointer is nearer to.
            if _apart(pointer, self._warped_to) < _apart(pointer, start):
                start, self._failures = self._warped_to, 0
            else:
                self._failures += 1
        self._last, self._warped_to = pointer, None
        x, y = pointer[0] - start[0], pointer[1] - start[1]
        if is_relative:
            return x, y

        width, height = size
        if abs(pointer[0] - width / 2) > width / 5 or abs(pointer[1] - height / 2) > height / 5:
            self._warp(width // 2, height // 2)
            self._warped_to = (width // 2, height // 2)
        if self._failures >= _FAILURES_TO_GIVE_UP:
            x += _against_edge(pointer[0], width) * _EDGE_TURN * seconds
            y += _against_edge(pointer[1], height) * _EDGE_TURN * seconds
        return x, y


def _apart(a: Pixel, b: Pixel) -> float:
    return abs(complex(*a) - complex(*b))


def _against_edge(place: float, length: int) -> int:
    return -1 if place <= _EDGE else 1 if place >= length - 1 - _EDGE else 0
