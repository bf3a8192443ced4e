"""Writes frames as an MP4 or a GIF, with PyAV."""

import itertools
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
from av.container import OutputContainer
from av.filter import Graph
from av.filter.context import FilterContext
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, Interpolation

Frames = Iterable[tuple[av.VideoFrame, int]]
"""Each in RGB, with the number of times that it is shown."""

_ROUNDS = 12  # times that a GIF's samples are fed to the palette's generator
_ACCURATE = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INP


def write_mp4(path: Path, frames: Frames, size: tuple[int, int], rate: int) -> None:
    """H.264 in 4:2:0 with its index first, as browsers want it. The sides must be even."""
    with _open(path, "mp4", movflags="+faststart") as file:
        stream = file.add_stream("libx264", rate, {"crf": "18", "preset": "veryfast"})
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *size, "yuv420p"
        # Left unsaid, a player would guess the colours from the size.
        codec = stream.codec_context
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.IEC61966_2_1

        def as_yuv(frame: av.VideoFrame) -> av.VideoFrame:
            return frame.reformat(
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation=_ACCURATE,
            )

        _encode(file, stream, ((as_yuv(frame), count) for frame, count in frames), rate)


def write_gif(
    path: Path, frames: Frames, size: tuple[int, int], rate: int, samples: Iterable[av.VideoFrame]
) -> None:
    """It loops. Its 255 colours are chosen from the samples."""
    palette = _palette(samples, size)
    # An ordered dither stays put from frame to frame, so only what moves has to be stored.
    graph = Graph()
    pictures, palettes = (
        _source(graph, size, "rgb24"),
        _source(graph, (16, 16), palette.format.name),
    )
    dither = graph.add("paletteuse", dither="bayer", bayer_scale="4", diff_mode="rectangle")
    pictures.link_to(dither, 0, 0)
    palettes.link_to(dither, 0, 1)
    graph.link_nodes(dither, graph.add("buffersink")).configure()
    palette.pts = 0
    palettes.push(palette)
    palettes.push(None)

    def dithered() -> Frames:
        for number, (frame, count) in enumerate(frames):
            frame.pts = number
            pictures.push(frame)
            yield graph.vpull(), count

    with _open(path, "gif") as file:
        stream = file.add_stream("gif", rate)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height, stream.pix_fmt = *size, "pal8"
        _encode(file, stream, dithered(), rate)


def _palette(samples: Iterable[av.VideoFrame], size: tuple[int, int]) -> av.VideoFrame:
    """What differs from sample to sample counts many times over, since the balls are small."""
    graph = Graph()
    source, chooser = _source(graph, size, "rgb24"), graph.add("palettegen", stats_mode="diff")
    graph.link_nodes(source, chooser, graph.add("buffersink")).configure()
    for number, frame in enumerate(list(samples) * _ROUNDS):
        frame.pts = number
        source.push(frame)
    source.push(None)
    return graph.vpull()


def _source(graph: Graph, size: tuple[int, int], pixels: str) -> FilterContext:
    return graph.add_buffer(None, *size, pixels, time_base=Fraction(1))


def _open(path: Path, kind: str, **options: str) -> OutputContainer:
    """FFmpeg takes a name for a URL, unless it is told that it is a file's."""
    return av.open(f"file:{path}", "w", kind, container_options=options)


def _encode(file: OutputContainer, stream: av.VideoStream, frames: Frames, rate: int) -> None:
    numbers = itertools.count()
    for frame, count in frames:
        frame.time_base, frame.duration = Fraction(1, rate), 1
        for _ in range(count):
            frame.pts = next(numbers)
            file.mux(stream.encode(frame))
    file.mux(stream.encode(None))
