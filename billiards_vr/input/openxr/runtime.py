"""The connection to an OpenXR runtime, and the headset that it offers."""

import ctypes
import sys
from contextlib import suppress
from dataclasses import dataclass

import xr

from billiards_vr.errors import NoHeadsetError
from billiards_vr.input.openxr import LEAST_OPENGL
from billiards_vr.quiet import muted_stderr

STEREO = xr.ViewConfigurationType.PRIMARY_STEREO

_NAMES_ITS_SPEAKERS = "XR_OCULUS_audio_device_guid"  # Meta Quest Link and VDXR offer it
_LONGEST_DEVICE_NAME = 128  # by that extension
_LOCATES_MANY = xr.KHR_LOCATE_SPACES_EXTENSION_NAME
_START_ONE = (
    "start SteamVR, Meta Quest Link or Virtual Desktop"
    if sys.platform == "win32"
    else "start SteamVR, Monado or WiVRn"
)
_undestroyed: list[tuple[xr.Instance, str, bool]] = []  # the loader allows only one


class UnpluggedError(NoHeadsetError):
    """The runtime works but has no headset, so it can be asked again."""


@dataclass(frozen=True)
class Headset:
    runtime: "Runtime"
    system: xr.SystemId
    name: str
    views: list[xr.ViewConfigurationView]
    opengl: tuple[int, int]
    """The least version that it takes."""

    def eye_sizes(self, scale: float) -> list[tuple[int, int]]:
        return [
            (
                min(round(view.recommended_image_rect_width * scale), view.max_image_rect_width),
                min(round(view.recommended_image_rect_height * scale), view.max_image_rect_height),
            )
            for view in self.views
        ]


class Runtime:
    def __init__(self) -> None:
        if _undestroyed:
            self.instance, self.name, self.can_locate_many = _undestroyed.pop()
            return
        self.instance, extensions = _connect()
        self.name, self.can_locate_many = "the OpenXR runtime", _LOCATES_MANY in extensions
        with suppress(xr.exception.XrException):  # the next call will say what is wrong
            about = xr.get_instance_properties(self.instance)
            self.name = about.runtime_name.decode(errors="replace")

    @property
    def is_vdxr(self) -> bool:
        """Whether it is Virtual Desktop's, which reports a quit as it does a dropped link."""
        return self.name.startswith("VirtualDesktopXR")

    @property
    def can_disconnect(self) -> bool:
        """pyopenxr documents that SteamVR on Linux hangs instead. The process's end frees it."""
        return not (sys.platform == "linux" and "SteamVR" in self.name)

    def find_headset(self) -> Headset:
        instance, wanted = self.instance, xr.FormFactor.HEAD_MOUNTED_DISPLAY
        try:
            system = xr.get_system(instance, xr.SystemGetInfo(form_factor=wanted))
            name = xr.get_system_properties(instance, system).system_name.decode(errors="replace")
            views = list(xr.enumerate_view_configuration_views(instance, system, STEREO))
            # The specification wants this asked before any session is made.
            least = xr.get_opengl_graphics_requirements_khr(instance, system)
        except (xr.FormFactorUnavailableError, xr.FormFactorUnsupportedError):
            raise UnpluggedError(
                f"{self.name} has no headset", "connect it and switch it on"
            ) from None
        except xr.exception.XrException as error:
            raise NoHeadsetError(
                f"{self.name} failed ({type(error).__name__})", "restart it"
            ) from None
        version = least.min_api_version_supported
        return Headset(self, system, name, views, max(LEAST_OPENGL, (version.major, version.minor)))

    def speakers(self) -> str | None:
        """Windows's name for the headset's sound device, where the runtime gives it."""
        if sys.platform == "win32":
            with suppress(xr.exception.XrException):
                name = ctypes.create_unicode_buffer(_LONGEST_DEVICE_NAME)
                xr.get_audio_output_device_guid_oculus(self.instance, name)
                return name.value or None
        return None

    def close(self) -> None:
        instance, self.instance = self.instance, None
        if instance is None:
            return
        if not self.can_disconnect:
            _undestroyed.append((instance, self.name, self.can_locate_many))
            return
        with suppress(xr.exception.XrException), muted_stderr():
            xr.destroy_instance(instance)


def _connect() -> tuple[xr.Instance, list[str]]:
    """Returns the extensions that are enabled too."""
    about = xr.ApplicationInfo(
        application_name="billiards-vr", engine_name="Panda3D", api_version=xr.XR_API_VERSION_1_0
    )
    try:
        offered = [e.extension_name.decode() for e in xr.enumerate_instance_extension_properties()]
        wanted = [xr.KHR_OPENGL_ENABLE_EXTENSION_NAME]
        wanted += [name for name in (_NAMES_ITS_SPEAKERS, _LOCATES_MANY) if name in offered]
        request = xr.InstanceCreateInfo(application_info=about, enabled_extension_names=wanted)
        return xr.create_instance(request), wanted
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
