"""Opens something to draw on: a window, or a buffer with no display. Both use the core profile."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from panda3d.core import (
    ConfigVariableInt,
    EventQueue,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    GraphicsWindow,
    PNMImage,
    RenderState,
    StringStream,
    Texture,
    TransformState,
    WindowProperties,
    load_prc_file_data,
)

from billiards_vr.errors import UserError
from billiards_vr.panda_paths import panda_path
from billiards_vr.quiet import muted_stderr
from billiards_vr.resources import resource
from billiards_vr.storage.settings.values import Quality

TITLE = "billiards-vr"

_CONFIG = """
textures-power-2 none
notify-level error
print-pipe-types false
model-cache-dir
x-detectable-auto-repeat true
win-unexposed-draw true
"""
_CLOSE_REQUEST = "close-request"
_SOFTWARE = ("llvmpipe", "softpipe", "software", "swrast", "basic render")
_AFTER_EVERYTHING = 100
_CENTRED = (-2, -2)
_MOST_OF_THE_SCREEN = 0.9  # leaves room for a title bar and a task bar
_OPENGL = (3, 2)
_NO_OPENGL = "no usable OpenGL: {}.{} or later is needed; install or update the graphics driver"


class Display:
    """Something to draw on. One that is drawn offscreen also has the texture that it fills."""

    def __init__(
        self, output: GraphicsOutput, is_fine: bool, texture: Texture | None = None
    ) -> None:
        output.set_clear_color((0.0, 0.0, 0.0, 1.0))  # or a window is bright grey while it loads
        self.output = output
        self.is_fine = is_fine
        """Whether the scene and the buffers that are made for it are at high quality."""
        self.is_multisampled = is_fine
        self.texture = texture
        self.is_asked_to_close = False
        self._windowed_size: tuple[int, int] | None = None  # while it fills the screen

    @property
    def window(self) -> GraphicsWindow:
        assert isinstance(self.output, GraphicsWindow)
        return self.output

    @property
    def size(self) -> tuple[int, int]:
        return self.output.get_x_size() or 1, self.output.get_y_size() or 1

    @property
    def is_software(self) -> bool:
        return any(name in self.output.gsg.driver_renderer.lower() for name in _SOFTWARE)

    @property
    def opengl(self) -> tuple[int, int]:
        return self.output.gsg.driver_version_major, self.output.gsg.driver_version_minor

    def fill_the_screen(self, is_wanted: bool) -> None:
        if is_wanted == (self._windowed_size is not None):
            return
        request, pipe = WindowProperties(), self.output.pipe
        request.fullscreen = is_wanted
        request.set_size(*(self._windowed_size or (pipe.display_width, pipe.display_height)))
        if not is_wanted:
            request.set_origin(*_CENTRED)
        self._windowed_size = self.size if is_wanted else None
        self.window.request_properties(request)

    def texture_name(self) -> int:
        """OpenGL's own name for the texture, once it has been drawn on."""
        assert self.texture is not None
        driver = self.output.gsg
        return self.texture.prepare_now(0, driver.prepared_objects, driver).get_native_id()

    def upload(self, *textures: Texture) -> None:
        """Hand them to the driver now, which frees the copies that were read from their files."""
        for texture in textures:
            texture.prepare(self.output.gsg.prepared_objects)
        self.draw()

    def release_textures(self) -> None:
        """Panda3D's cached states outlive a scene, and would keep its textures on the card.

        Close every buffer that draws on a texture first, or it would go on using a freed one.
        """
        self.output.gsg.release_all_textures()

    def draw(self) -> None:
        """Draw a frame, on this and on every other display."""
        self.output.engine.render_frame()
        # Panda3D keeps every pose and look that anything has had, until it is told to let them go.
        TransformState.garbage_collect()
        RenderState.garbage_collect()
        events = EventQueue.get_global_event_queue()
        while not events.is_queue_empty():
            self.is_asked_to_close |= events.dequeue_event().name == _CLOSE_REQUEST

    def flip(self) -> None:
        """Show the last frame now. Panda3D would wait until the next is drawn."""
        self.output.engine.flip_frame()

    def add_buffer(
        self, size: tuple[int, int], is_fine: bool | None = None, is_deep: bool = True
    ) -> "Display":
        """A texture to draw on, in this display's OpenGL context, and by default at its quality."""
        host, texture = self.output, Texture()
        is_fine = self.is_fine if is_fine is None else is_fine
        pixels = _pixels(is_window=False, is_fine=is_fine)
        if not is_deep:
            pixels.depth_bits = 0
        output = host.make_texture_buffer("buffer", *size, texture, fbp=pixels)
        if output is None:
            raise UserError(f"OpenGL cannot draw a picture of {size[0]}x{size[1]} here")
        return Display(output, is_fine, texture)

    def add_fence(self) -> "Display":
        """While it is open, `draw` waits until the card has finished: a last pixel is read back."""
        fence = self.add_buffer((1, 1), is_fine=False, is_deep=False)
        assert fence.texture is not None
        fence.output.clear_render_textures()
        fence.output.add_render_texture(fence.texture, GraphicsOutput.RTM_copy_ram)
        fence.output.sort = _AFTER_EVERYTHING
        return fence

    def save(self, path: Path) -> None:
        """Draw a frame, and write this buffer in the format that the path's suffix names."""
        assert self.texture is not None
        self.draw()
        image, encoded = PNMImage(), StringStream()
        self.output.engine.extract_texture_data(self.texture, self.output.gsg)
        self.texture.store(image)
        self.texture.clear_ram_image()
        image.remove_alpha()
        if not image.write(encoded, f"picture{path.suffix.lower()}"):
            raise UserError(f"{path}: the picture could not be encoded")
        path.write_bytes(encoded.data)

    def pixels(self) -> bytes:
        """Draw a frame, and read it back: red, green and blue, from the bottom row up."""
        assert self.texture is not None
        self.draw()
        self.output.engine.extract_texture_data(self.texture, self.output.gsg)
        pixels = self.texture.get_ram_image_as("RGB").get_data()
        self.texture.clear_ram_image()
        return pixels

    def close(self) -> None:
        self.output.engine.remove_window(self.output)
        if self.texture:
            self.texture.release_all()


@contextmanager
def open_window(
    size: tuple[int, int], quality: Quality, opengl: tuple[int, int] | None = None
) -> Iterator[Display]:
    """Some drivers give just the version that is asked for. Failing `opengl`, the least will do."""
    pipe = _pipe("pandagl")
    if pipe is None:
        raise UserError(_why_no_pipe())
    properties = WindowProperties()
    properties.title = TITLE
    properties.icon_filename = panda_path(resource("assets/icon.ico"))  # only Windows shows it
    properties.set_size(*_zoomed(size, pipe))
    properties.set_origin(*_CENTRED)
    is_fine = quality.is_fine(is_software=quality is Quality.AUTOMATIC and _is_software(pipe))
    display = _open(pipe, opengl, is_fine, properties) if opengl else None
    display = display or _open(pipe, _OPENGL, is_fine, properties)
    if display is None:
        raise UserError(_NO_OPENGL.format(*_OPENGL))
    # Left to itself, Panda3D would close it in mid-frame, under a headset that shares its context.
    display.window.close_request_event = _CLOSE_REQUEST
    with closing(display):
        yield display


@contextmanager
def open_offscreen(size: tuple[int, int], is_fine: bool = True) -> Iterator[Display]:
    for module in ("p3headlessgl", "pandagl"):  # the first is EGL, which needs no display
        if (pipe := _pipe(module)) and (host := _open(pipe, _OPENGL, is_fine)):
            with closing(host), closing(host.add_buffer(size)) as display:
                yield display
            return
    advice = " (with no display, Debian's libegl1 and libgl1-mesa-dri serve)"
    raise UserError(_NO_OPENGL.format(*_OPENGL) + (advice if sys.platform == "linux" else ""))


@cache  # EGL's pipes share one connection, which the first to be deleted would close
def _pipe(module: str) -> GraphicsPipe | None:
    if module == "pandagl" and sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return None  # Panda3D would take :0, which may be someone else's screen
    load_prc_file_data(TITLE, _CONFIG)
    with muted_stderr():
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe and pipe.is_valid() else None


def _zoomed(size: tuple[int, int], pipe: GraphicsPipe) -> tuple[int, int]:
    """Windows and X11 count a dense screen's own pixels, and leave the enlarging to us."""
    width, height = size
    fits = _MOST_OF_THE_SCREEN * min(pipe.display_width / width, pipe.display_height / height)
    zoom = max(1.0, min(pipe.display_zoom, fits))
    return round(width * zoom), round(height * zoom)


def _why_no_pipe() -> str:
    advice = "start it in a desktop session (`simulate`, `screenshot` and `video` need none)"
    if sys.platform != "linux":
        return _NO_OPENGL.format(*_OPENGL)
    if not (name := os.environ.get("DISPLAY")):
        return f"no display: DISPLAY is not set; {advice}"
    if not GraphicsPipeSelection.get_global_ptr().get_num_pipe_types():  # libGL did not load
        return _NO_OPENGL.format(*_OPENGL)
    return f"no display: cannot connect to {name!r}; {advice}"


def _is_software(pipe: GraphicsPipe) -> bool:
    """Asked before the window opens, since its multisampling cannot be changed afterwards."""
    if (trial := _open(pipe, _OPENGL, is_fine=False)) is None:
        return False
    with closing(trial):
        return trial.is_software


def _pixels(is_window: bool, is_fine: bool) -> FrameBufferProperties:
    pixels = FrameBufferProperties()
    pixels.rgb_color = True
    pixels.set_rgba_bits(8, 8, 8, 0 if is_window else 8)
    pixels.depth_bits = 24
    pixels.multisamples = 4 if is_fine else 0
    pixels.back_buffers = int(is_window)
    return pixels


def _open(
    pipe: GraphicsPipe,
    opengl: tuple[int, int],
    is_fine: bool,
    window: WindowProperties | None = None,
) -> Display | None:
    """With no window, a small buffer that only holds the context: EGL's cannot multisample."""
    is_window, properties = window is not None, window or WindowProperties(size=(16, 16))
    ConfigVariableInt("gl-version").set_string_value("{} {}".format(*opengl))
    flags = GraphicsPipe.BF_require_window if is_window else GraphicsPipe.BF_refuse_window
    flags |= GraphicsPipe.BF_fb_props_optional  # not every driver multisamples
    engine = GraphicsEngine.get_global_ptr()
    with muted_stderr():
        output = engine.make_output(pipe, TITLE, 0, _pixels(is_window, is_fine), properties, flags)
        engine.open_windows()
    if output and output.is_valid() and (display := Display(output, is_fine)).opengl >= opengl:
        # In software, anisotropic filtering would cost several times the rest of a frame.
        ConfigVariableInt("texture-anisotropic-degree").value = 1 if display.is_software else 8
        return display
    if output:
        engine.remove_window(output)
    return None
