"""Hands Panda3D's pictures to the runtime."""

import xr
from OpenGL import GL

from billiards_vr.errors import NoHeadsetError
from billiards_vr.input.openxr.context import Context

_AS_LONG_AS_IT_TAKES = xr.SwapchainImageWaitInfo(xr.INFINITE_DURATION)


def _make_complete(texture: int) -> None:
    """Only a complete texture can be copied to, and a runtime's may be waiting for mipmaps."""
    bound = GL.glGetIntegerv(GL.GL_TEXTURE_BINDING_2D)  # Panda3D remembers what it has bound
    GL.glBindTexture(GL.GL_TEXTURE_2D, texture)
    GL.glTexParameteri(GL.GL_TEXTURE_2D, GL.GL_TEXTURE_MAX_LEVEL, 0)
    GL.glBindTexture(GL.GL_TEXTURE_2D, int(bound))


class Swapchain:
    """One eye's images. The shaders write sRGB, so their bytes are copied in unchanged."""

    def __init__(self, session: xr.Session, context: Context, size: tuple[int, int]) -> None:
        if GL.GL_SRGB8_ALPHA8 not in xr.enumerate_swapchain_formats(session):
            raise NoHeadsetError("the OpenXR runtime takes no sRGB images", "try SteamVR or Monado")
        uses = xr.SwapchainUsageFlags
        self._size, self._call = size, context.call_runtime
        self._handle = self._call(
            xr.create_swapchain,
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
        self._images = self._call(
            xr.enumerate_swapchain_images, self._handle, xr.SwapchainImageOpenGLKHR
        )
        for image in self._images:
            _make_complete(image.image)
        whole = xr.Rect2Di(xr.Offset2Di(0, 0), xr.Extent2Di(*size))
        self.picture = xr.SwapchainSubImage(self._handle, whole)

    def fill(self, texture: int) -> None:
        image = self._images[self._call(xr.acquire_swapchain_image, self._handle)].image
        self._call(xr.wait_swapchain_image, self._handle, _AS_LONG_AS_IT_TAKES)
        corner = (GL.GL_TEXTURE_2D, 0, 0, 0, 0)
        GL.glCopyImageSubData(texture, *corner, image, *corner, *self._size, 1)
        error = GL.glGetError()
        self._call(xr.release_swapchain_image, self._handle)
        if error:
            cause = f"OpenGL cannot copy a picture to the headset (error {error:#x})"
            raise NoHeadsetError(cause, "update the graphics driver")

    def close(self) -> None:
        GL.glFinish()  # nothing may still be writing to the images
        self._call(xr.destroy_swapchain, self._handle)
