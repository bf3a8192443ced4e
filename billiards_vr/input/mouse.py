"""Turns pointer positions into mouse movement, on window systems that each fail in their own way.

A captured pointer is hidden and kept in the window, and is warped back to the middle when it
strays. Some systems ignore a warp, and some report it done and undo it at the next movement. There
the pointer comes to rest against an edge, and holding it there keeps the view turning.
"""

import math
from collections.abc import Callable

Pixel = tuple[float, float]

_EDGE = 2  # pixels
_EDGE_TURN = 700.0  # pixels a second
_LEASH = 0.15  # how far the pointer may stray, as a part of the window
_FIRST_TRUST = 1  # so one flick that looks like a failed warp is not believed


class MouseLook:
    def __init__(self, warp: Callable[[int, int], object]) -> None:
        self._warp = warp
        self._last: Pixel | None = None  # before any warp
        self._warped_to: Pixel | None = None
        self._was_seen_warped = False
        self._trust = _FIRST_TRUST  # warps seen to work, less those seen to fail

    def forget(self) -> None:
        """The pointer's next position is a fresh start, not a movement."""
        self._last = self._warped_to = None

    def movement(
        self, pointer: Pixel, size: tuple[int, int], seconds: float, is_relative: bool
    ) -> Pixel:
        """Pixels right and down since the last call. A relative pointer has no edges to stop at."""
        width, height = size
        x = y = 0.0
        if pointer == self._warped_to:
            self._was_seen_warped = True
        else:
            start = self._where_it_was(pointer)
            x, y = pointer[0] - start[0], pointer[1] - start[1]
            self._last, self._warped_to, self._was_seen_warped = pointer, None, False
            strayed = max(abs(pointer[0] / width - 0.5), abs(pointer[1] / height - 0.5)) > _LEASH
            if strayed and not is_relative:
                self._warped_to = (width // 2, height // 2)
                self._warp(width // 2, height // 2)
        if self._trust < 0 and self._last:
            x += _against_edge(self._last[0], width) * _EDGE_TURN * seconds
            y += _against_edge(self._last[1], height) * _EDGE_TURN * seconds
        return x, y

    def _where_it_was(self, pointer: Pixel) -> Pixel:
        """Where this movement began: at the last warp's goal, if warps are seen to work.

        One fast flick looks like a warp that failed, so the whole record decides.
        """
        if self._last is None or self._warped_to is None:
            return self._last or pointer
        near = math.dist(self._last, self._warped_to) / 4
        if math.dist(pointer, self._warped_to) < near:
            self._trust += 1
        # A mouse that moves from the middle to the very same pixel is a script repeating a step.
        elif math.dist(pointer, self._last) < near and not (
            self._was_seen_warped and pointer == self._last
        ):
            self._trust -= 1
        return self._warped_to if self._trust >= 0 else self._last


def _against_edge(place: float, length: int) -> int:
    return -1 if place <= _EDGE else 1 if place >= length - 1 - _EDGE else 0
