"""Gives each lit patch a rectangle of whole texels in the lightmap, and mends the baked light."""

import bpy  # noqa: F401  (it makes mathutils importable)
import numpy as np
from mathutils.geometry import box_pack_2d
from numpy.lib.stride_tricks import sliding_window_view

from model import Piece
from shapes import Array

_MARGIN = 1  # texels round each chart, which filtering reaches into
_SMALLEST = 3
_REACH = 6  # texels over which light is spread, or averaged
_BELL = np.hanning(2 * _REACH + 1) / _REACH
_SLENDER, _NARROW = 6, 24


class Charts:
    def __init__(self, pieces: list[Piece], texels_per_metre: float) -> None:
        self._pieces = pieces
        self._extents = np.array([piece.patch.flat.max(0) for piece in pieces])
        wanted = self._extents * [[piece.detail * texels_per_metre] for piece in pieces]
        self._sizes = np.maximum(np.ceil(wanted), _SMALLEST).astype(int)
        boxes = [[0.0, 0.0, *map(float, size + 2 * _MARGIN)] for size in self._sizes]
        self.size = tuple(4 * int(np.ceil(side / 4)) for side in box_pack_2d(boxes))
        self._corners = np.round([box[:2] for box in boxes]).astype(int) + _MARGIN
        self.owners = np.full(self.size[::-1], -1)
        for index, ((x, y), (width, height)) in enumerate(
            zip(self._corners, self._sizes, strict=True)
        ):
            self.owners[y - _MARGIN : y + height + _MARGIN, x - _MARGIN : x + width + _MARGIN] = (
                index
            )

    def uv(self, index: int) -> Array:
        share = self._pieces[index].patch.flat / self._extents[index]
        return np.asarray((self._corners[index] + share * self._sizes[index]) / self.size)

    def spread(self, texels: Array, is_known: Array) -> Array:
        """Fill texels that are not known from their neighbours in the same chart.

        They lie in a margin, or inside something else; left black, they would seep out.
        """
        texels, is_known = texels * is_known[..., None], is_known.copy()
        ways = [(axis, by) for axis in (0, 1) for by in (-1, 1)]
        is_kin = [np.roll(self.owners, by, axis) == self.owners for axis, by in ways]
        for _ in range(_REACH):
            total, count = np.zeros_like(texels), np.zeros(is_known.shape, np.float32)
            for (axis, by), kin in zip(ways, is_kin, strict=True):
                gives = np.roll(is_known, by, axis) & kin & ~is_known
                total[gives] += np.roll(texels, by, axis)[gives]
                count += gives
            texels += total / np.maximum(count, 1)[..., None]
            is_known |= count > 0
        return texels

    def even_out(self, light: Array) -> None:
        """Average each long, narrow chart along its length. The denoiser has too little of it."""
        for (x, y), (width, height) in zip(
            self._corners - _MARGIN, self._sizes + 2 * _MARGIN, strict=True
        ):
            if max(width, height) > _SLENDER * min(width, height) and min(width, height) < _NARROW:
                chart = light[y : y + height, x : x + width]
                along = chart.swapaxes(0, 1) if width > height else chart
                padded = np.pad(along, ((_REACH, _REACH), (0, 0), (0, 0)), mode="reflect")
                along[:] = sliding_window_view(padded, 2 * _REACH + 1, axis=0) @ _BELL

    def stain(self, light: Array) -> None:
        for piece, (x, y), size, extent in zip(
            self._pieces, self._corners, self._sizes, self._extents, strict=True
        ):
            if piece.stain:
                u, v = np.meshgrid(
                    *((np.arange(n) + 0.5) / n * e for n, e in zip(size, extent, strict=True))
                )
                light[y : y + size[1], x : x + size[0]] *= piece.stain(u, v)
