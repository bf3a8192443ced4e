"""Gives each lit patch a rectangle of whole texels in the lightmap, and mends the baked light."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from billiards_vr.view.materials import LIGHTMAP_WIDTH
from model import Piece
from shapes import Array

_MARGIN = 1  # texels round each chart, which filtering reaches into
_SMALLEST = 3
_REACH = 6  # texels over which light is spread, or averaged
_BELL = np.hanning(2 * _REACH + 1) / _REACH
_SLENDER, _NARROW = 6, 24
_BY_A_COVER = 3  # texels


def _pack(boxes: Array) -> Array:
    """The corner of each box. The lowest gap takes the largest box that fits, or is closed."""
    skyline, corners = np.zeros(LIGHTMAP_WIDTH, int), np.zeros_like(boxes)
    if boxes[:, 0].max() > LIGHTMAP_WIDTH:
        raise SystemExit("a patch is wider than the lightmap; give it less detail")
    waiting = np.argsort(-boxes.sum(1), kind="stable")
    while len(waiting):
        x = int(skyline.argmin())
        gap = int(np.argmax(np.append(skyline[x:], -1) != skyline[x]))
        fitting = waiting[boxes[waiting, 0] <= gap]
        if len(fitting):
            index = fitting[0]
            corners[index] = x, skyline[x]
            skyline[x : x + boxes[index, 0]] += boxes[index, 1]
            waiting = waiting[waiting != index]
        else:
            sides = [side for side in (x - 1, x + gap) if 0 <= side < LIGHTMAP_WIDTH]
            skyline[x : x + gap] = skyline[sides].min()
    return corners


def _windows(texels: Array, axis: int, reach: int) -> Array:
    """For each texel, in a last dimension, those within reach of it along an axis."""
    margins = [(reach, reach) if other == axis else (0, 0) for other in range(texels.ndim)]
    return sliding_window_view(np.pad(texels, margins, mode="reflect"), 2 * reach + 1, axis)


def _averaged(light: Array, axis: int) -> Array:
    return np.asarray(_windows(light, axis, _REACH) @ _BELL)


class Charts:
    def __init__(self, pieces: list[Piece], texels_per_metre: float) -> None:
        self.pieces = pieces
        self._indices = {piece: index for index, piece in enumerate(pieces)}
        self._extents = np.array([piece.patch.flat.max(0) for piece in pieces])
        wanted = self._extents * [[piece.detail * texels_per_metre] for piece in pieces]
        self._sizes = np.maximum(np.ceil(wanted), _SMALLEST).astype(int)
        boxes = self._sizes + 2 * _MARGIN
        corners = _pack(boxes)
        self.size = LIGHTMAP_WIDTH, int((corners + boxes)[:, 1].max())
        self._corners = corners + _MARGIN
        self.owners = np.full(self.size[::-1], -1)
        for index, ((x, y), (width, height)) in enumerate(
            zip(self._corners, self._sizes, strict=True)
        ):
            self.owners[y - _MARGIN : y + height + _MARGIN, x - _MARGIN : x + width + _MARGIN] = (
                index
            )

    def __contains__(self, piece: Piece) -> bool:
        return piece in self._indices

    def uv(self, piece: Piece) -> Array:
        index = self._indices[piece]
        share = piece.patch.flat / self._extents[index]
        return np.asarray((self._corners[index] + share * self._sizes[index]) / self.size)

    def covered(self) -> Array:
        """The texels that are partly under something. Their few lit samples would make dashes."""
        found = np.zeros(self.owners.shape, bool)
        for piece, (x, y), size, extent in zip(
            self.pieces, self._corners, self._sizes, self._extents, strict=True
        ):
            if piece.cover:
                edges = (np.linspace(0, e, n + 1) for n, e in zip(size, extent, strict=True))
                at_corners = sliding_window_view(piece.cover(*np.meshgrid(*edges)), (2, 2))
                found[y : y + size[1], x : x + size[0]] = at_corners.any((2, 3))
        return found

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
                chart[:] = _averaged(chart, axis=int(width > height))

    def even_out_by_covers(self, light: Array) -> None:
        """Average along each straight edge of a cover, where the denoiser leaves mottles."""
        covered = self.covered()
        for axis in (0, 1):
            across = _windows(covered, 1 - axis, _BY_A_COVER)
            is_by_an_edge = np.asarray(across.any(-1) & ~across.all(-1))
            is_straight = _windows(is_by_an_edge, axis, _REACH).all(-1)
            light[is_straight] = _averaged(light, axis)[is_straight]

    def stain(self, light: Array) -> None:
        for piece, (x, y), size, extent in zip(
            self.pieces, self._corners, self._sizes, self._extents, strict=True
        ):
            if piece.stain:
                u, v = np.meshgrid(
                    *((np.arange(n) + 0.5) / n * e for n, e in zip(size, extent, strict=True))
                )
                light[y : y + size[1], x : x + size[0]] *= piece.stain(u, v)
