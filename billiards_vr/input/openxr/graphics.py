"""Hands Panda3D's OpenGL context and its pictures to the runtime."""

import ctypes
import sys
import time

import xr
from OpenGL import GL, platform

from billiards_vr.errors import NoHeadsetError
from billiards_vr.view.display import Display

_LONGEST_WAIT = 10.0  # seconds


def make_current(window: Display) -> None:
    """Panda3D's context is current after a frame, but a new window skips frames until it shows."""
    deadline = time.monotonic() + _LONGEST_WAIT
    window.draw()
    while not platform.GetCurrentContext():
        if time.monotonic() > deadline:
            raise NoHeadsetError("the game's window did not appear", "start the game again")
        time.sleep(0.01)
        window.draw()


def current_context() -> ctypes.Structure:
    """The binding for the context that Panda3D last drew with. A `next` does not keep it."""
    binding: ctypes.Structure
    if sys.platform == "win32":
        from OpenGL import WGL

        binding = xr.GraphicsBindingOpenGLWin32KHR(
            WGL.wglGetCurrentDC(), WGL.wglGetCurrentContext()
        )
    else:
        binding = _glx_context()
    return binding


def _glx_context() -> xr.GraphicsBindingOpenGLXlibKHR:
    from OpenGL import GLX

    display, context = GLX.glXGetCurrentDisplay(), GLX.glXGetCurrentContext()
    # Monado asks for neither the configuration nor its visual, but the specification does.
    number, screen, count, visual = (ctypes.c_int() for _ in range(4))
    GLX.glXQueryContext(display, context, GLX.GLX_FBCONFIG_ID, ctypes.byref(number))
    GLX.glXQueryContext(display, context, GLX.GLX_SCREEN, ctypes.byref(screen))
    wanted = (ctypes.c_int * 3)(GLX.GLX_FBCONFIG_ID, number.value, 0)
    configuration = GLX.glXChooseFBConfig(display, screen.value, wanted, ctypes.byref(count))[0]
    GLX.glXGetFBConfigAttrib(display, configuration, GLX.GLX_VISUAL_ID, ctypes.byref(visual))
    drawable = GLX.glXGetCurrentDrawable()
    return xr.GraphicsBindingOpenGLXlibKHR(display, visual.value, configuration, drawable, context)


def clear_errors() -> None:
    """SteamVR on Linux leaves one behind after each frame, and Panda3D gives up after twenty."""
    for _ in range(8):
        if not GL.glGetError():
            return


def _make_complete(texture: int) -> None:
    """Only a complete texture can be copied to, and a runtime's may be waiting for mipmaps."""
    bound = GL.glGetIntegerv(GL.GL_TEXTURE_BINDING_2D)  # Panda3D remembers what it has bound
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAX_LEVEL, 0)
    GL.glBindTexture(GL.GL_TEXTURE_2D, int(bound))


class Swapchain:
    """One eye's images. The shaders write sRGB, so their bytes are copied in unchanged."""

    def __init__(self, session: xr.Session, size: tuple[int, int]) -> None:
        if GL.GL_SRGB8_ALPHA8 not in xr.enumerate_swapchain_formats(session):
            raise NoHeadsetError("the OpenXR runtime takes no sRGB images", "try SteamVR or Monado")
        uses = xr.SwapchainUsageFlags
        self._size = size
        self._handle = xr.create_swapchain(
            session,
            xr.SwapchainCreateInfo(
                usage_flags=uses.COLOR_ATTACHMENT_BIT | uses.TRANSFER_DST_BIT | uses.SAMPLED_BIT,
                format=GL.GL_SRGB8_ALPHA8,
                sample_count=1,  # Panda3D has resolved its own samples by then
                width=size[0],
                height=size[1],
                face_count=1,
                array_size=1,
                mip_count=1,
            ),
        )
        self._images = xr.enumerate_swapchain_images(self._handle, xr.SwapchainImageOpenGLKHR)
        for image in self._images:
            _make_complete(image.image)
        whole = xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(*size))
        self.picture = xr.SwapchainSubImage(self._handle, whole)

    def fill(self, texture: int) -> None:
        image = self._images[xr.acquire_swapchain_image(self._handle)].image
        xr.wait_swapchain_image(self._handle, xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION))
        corner = (GL.GL_TEXTURE_2D, 0, 0, 0, 0)
        clear_errors()
        GL.glCopyImageSubData(texture, *corner, image, *corner, *self._size, 1)
        error = GL.glGetError()
        xr.release_swapchain_image(self._handle)
        if error:
            cause = f"OpenGL cannot copy a picture to the headset (error {error:#x})"
            raise NoHeadsetError(cause, "update the graphics driver")

    def close(self) -> None:
        GL.glFinish()  # nothing may still be writing to the images
        xr.destroy_swapchain(self._handle)
