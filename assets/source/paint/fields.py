"""Pictures as arrays of rows, from the top. Noise and blurs wrap round, so that textures tile."""

import numpy as np
from PIL import Image

from model import rgb
from shapes import Array

Size = tuple[int, int]  # across and down


def places(size: Size) -> tuple[Array, Array]:
    """Each pixel's share of the way across, and of the way down."""
    across, down = np.meshgrid(*((np.arange(side) + 0.5) / side for side in size))
    return across, down


def blur(field: Array, across: float, down: float | None = None) -> Array:
    """By a Gaussian of so many pixels."""
    v, u = np.fft.fftfreq(field.shape[0])[:, None], np.fft.rfftfreq(field.shape[1])
    keep = np.exp(-2 * np.pi**2 * ((u * across) ** 2 + (v * (down or across)) ** 2))
    return np.fft.irfft2(np.fft.rfft2(field) * keep, field.shape)


def noise(
    seed: int, size: Size, across: float, down: float | None = None, octaves: int = 1
) -> Array:
    """Of mean 0 and deviation 1. Each octave is half the size of the last, and weaker."""
    rng, total = np.random.default_rng(seed), np.zeros(size[::-1])
    for octave in range(octaves):
        layer = blur(
            rng.standard_normal(size[::-1]), across / 2**octave, (down or across) / 2**octave
        )
        total += (layer - layer.mean()) / layer.std() * 0.6**octave
    return np.asarray(total / total.std())


def cells(seed: int, size: Size, across: int, down: int) -> Array:
    """The distance, in cells, to the nearest border between cells about scattered points."""
    points = np.random.default_rng(seed).random((down, across, 2))
    u, v = places(size)
    u, v, distances = u * across, v * down, []
    for du, dv in np.ndindex(3, 3):
        column, row = u.astype(int) + du - 1, v.astype(int) + dv - 1
        point = points[row % down, column % across]
        distances.append(np.hypot(column + point[..., 0] - u, row + point[..., 1] - v))
    nearest = np.sort(distances, axis=0)
    return np.asarray(nearest[1] - nearest[0])


def step(low: float, high: float, field: Array) -> Array:
    share = np.clip((field - low) / (high - low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def relief(height: Array) -> Array:
    """How much brighter each pixel is for its slope, with the light above it."""
    return np.asarray(np.roll(height, -1, 0) - np.roll(height, 1, 0))


def ramp(field: Array, *colours: str) -> Array:
    """The colours are spread evenly from 0 to 1."""
    stops, channels = np.linspace(0, 1, len(colours)), np.transpose([rgb(c) for c in colours])
    return np.stack([np.interp(field, stops, channel) for channel in channels], -1)


def over(under: Array, paint: Array | str, cover: Array) -> Array:
    colour = rgb(paint) if isinstance(paint, str) else paint
    return np.asarray(under + (colour - under) * np.clip(cover, 0, 1)[..., None])


def picture(colours: Array, shade: Array | None = None) -> Image.Image:
    shaded = colours if shade is None else colours * shade[..., None]
    return Image.fromarray(np.round(np.clip(shaded, 0, 1) * 255).astype(np.uint8))
