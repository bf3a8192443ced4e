"""The connection to an OpenXR runtime, and to its headset."""

import sys
from contextlib import suppress

import xr

from billiards_vr.errors import NoHeadsetError
from billiards_vr.quiet import muted_stderr

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

_OPENGL = (4, 3)  # for glCopyImageSubData
_START_ONE = "start SteamVR, Meta Quest Link, Monado or WiVRn"


class Runtime:
    def __init__(self) -> None:
        self.instance = _connect()
        self.name = "the OpenXR runtime"
        try:
            properties = xr.get_instance_properties(self.instance)
            self.name = properties.runtime_name.decode(errors="replace")
            wanted = xr.SystemGetInfo(form_factor=xr.FormFactor.HEAD_MOUNTED_DISPLAY)
            self.system = xr.get_system(self.instance, wanted)
            system = xr.get_system_properties(self.instance, self.system)
            self.headset_name: str = system.system_name.decode(errors="replace")
            self.views = xr.enumerate_view_configuration_views(self.instance, self.system, STEREO)
            # The specification wants this asked before any session is made.
            needs = xr.get_opengl_graphics_requirements_khr(self.instance, self.system)
            least = needs.min_api_version_supported
            self.opengl: tuple[int, int] = max(_OPENGL, (least.major, least.minor))
        except xr.exception.XrException as error:
            self.close()
            absent = (xr.FormFactorUnavailableError, xr.FormFactorUnsupportedError)
            if isinstance(error, absent):
                raise NoHeadsetError(
                    f"{self.name} has no headset", "connect it and switch it on, then start again"
                ) from None
            raise NoHeadsetError(
                f"{self.name} failed ({type(error).__name__})", "restart it"
            ) from None

    def eye_sizes(self, scale: float) -> list[tuple[int, int]]:
        return [
            (
                min(round(view.recommended_image_rect_width * scale), view.max_image_rect_width),
                min(round(view.recommended_image_rect_height * scale), view.max_image_rect_height),
            )
            for view in self.views
        ]

    def close(self) -> None:
        # pyopenxr documents that SteamVR on Linux hangs here. The process's end frees it instead.
        hangs = sys.platform == "linux" and "SteamVR" in self.name
        instance, self.instance = self.instance, None
        if instance is not None and not hangs:
            with suppress(xr.exception.XrException), muted_stderr():
                xr.destroy_instance(instance)


def _connect() -> xr.Instance:
    about = xr.ApplicationInfo(
        application_name="billiards-vr", engine_name="Panda3D", api_version=xr.XR_API_VERSION_1_0
    )
    wanted = xr.InstanceCreateInfo(
        application_info=about, enabled_extension_names=[xr.KHR_OPENGL_ENABLE_EXTENSION_NAME]
    )
    try:
        return xr.create_instance(wanted)
    except xr.RuntimeUnavailableError:
        raise NoHeadsetError(
            "no OpenXR runtime is available", f"{_START_ONE}, and make it the active runtime"
        ) from None
    except xr.ExtensionNotPresentError:
        raise NoHeadsetError(
            "the active OpenXR runtime does not support OpenGL", "make SteamVR the active runtime"
        ) from None
    except xr.exception.XrException as error:
        raise NoHeadsetError(
            f"the OpenXR runtime is not running ({type(error).__name__})", _START_ONE
        ) from None
