"""Draws a film offscreen, and hands its frames to an encoder."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np

from billiards_vr.app.encoders import write_gif, write_mp4
from billiards_vr.app.film import Film
from billiards_vr.app.playback import Picture
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Eye
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.viewpoints import VIEWPOINTS

_SAMPLES = 8  # pictures that a GIF's colours are chosen from


def pictures_to_draw(film: Film, is_gif: bool) -> int:
    return len(film.stills) + (len(_samples(film)) if is_gif else 0)


def write_video(
    film: Film, size: tuple[int, int], path: Path, is_gif: bool, on_drawn: Callable[[], None]
) -> None:
    """An MP4's odd side grows by a pixel, as H.264 keeps a colour for each square of four."""
    width, height = size
    size = size if is_gif else (width + width % 2, height + height % 2)
    with _camera(film, size, on_drawn) as draw:
        frames = ((draw(picture), count) for picture, count in film.stills)
        if is_gif:
            write_gif(path, frames, size, film.rate, map(draw, _samples(film)))
        else:
            write_mp4(path, frames, size, film.rate)


def _samples(film: Film) -> Sequence[Picture]:
    """Pictures from first to last, and a bare table, so that the balls are what differs."""
    last = len(film.stills) - 1
    numbers = {round(last * step / (_SAMPLES - 1)) for step in range(_SAMPLES)}
    pictures = [film.stills[number].picture._replace(fire_time=0.0) for number in sorted(numbers)]
    return [*pictures, Picture({}, pictures[-1].board)]


@contextmanager
def _camera(
    film: Film, size: tuple[int, int], on_drawn: Callable[[], None]
) -> Iterator[Callable[[Picture], av.VideoFrame]]:
    with open_offscreen(size) as display:
        view = BarView(film.room, display, has_flicker=False)
        Eye(display, view.root).take(VIEWPOINTS[film.view](film.room))

        def draw(picture: Picture) -> av.VideoFrame:
            view.show(picture.set_in(film.room))
            rows = np.frombuffer(display.pixels(), np.uint8).reshape(size[1], size[0], 3)
            on_drawn()
            return av.VideoFrame.from_ndarray(np.ascontiguousarray(rows[::-1]), "rgb24")

        yield draw
