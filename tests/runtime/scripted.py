"""Builds and drives the scripted OpenXR runtime, which shows what Monado cannot."""

import json
import mmap
import subprocess
from ctypes import Structure, c_char, c_float, c_uint8, c_uint32, sizeof
from enum import IntEnum
from pathlib import Path

from PIL import Image

from billiards_vr.model.space import Pose, Vec3
from tests.headset.monado import Body, xr_pose, xr_vector

HEADERS = Path("/usr/include/openxr")
LARGEST_SIDE = 1024
HALF_GAP = 0.032  # between the eyes
HALF_ANGLE = 0.7  # of the view, in radians

_POSE = c_float * 7


class Sight(IntEnum):
    """OpenXR's location flags for a hand."""

    TRACKED = 0b1111
    INFERRED = 0b0111  # the position is valid, and is a guess
    UNSEEN = 0b0000


class State(IntEnum):
    NONE = 0
    VISIBLE = 4
    FOCUSED = 5


def _numbers(names):
    return [(name, c_uint32) for name in names.split()]


class Hand(Structure):
    _fields_ = (
        ("pose", _POSE),
        ("velocity", c_float * 3),
        *_numbers("is_on sight"),
        ("trigger", c_float),
        ("grip", c_float),
        ("stick", c_float * 2),
        *_numbers("a b"),
    )


class Script(Structure):
    """As in library/runtime.h."""

    _fields_ = (
        ("size", c_uint32),
        ("is_up", c_uint32),  # its service runs
        ("has_headset", c_uint32),
        ("is_worn", c_uint32),
        ("loses_the_session", c_uint32),  # this one, though the headset stays
        ("asks_to_quit", c_uint32),  # by the specification's way
        ("is_on_another_card", c_uint32),
        ("spoils_opengl", c_uint32),
        ("is_hidden", c_uint32),  # it asks for no pictures, and keeps its state
        ("is_stuck", c_uint32),  # likewise, until the session is destroyed: VDXR's quit
        ("fails_to_share", c_uint32),  # it makes no session, and does not say why
        *_numbers("width height"),  # of an eye, as recommended
        ("period", c_uint32),  # of the display, in nanoseconds
        ("most_pixels", c_uint32),  # that an eye can have and be on time
        ("name", c_char * 64),
        ("speakers", c_char * 128),  # the headset's sound device, if the runtime names one
        ("head", _POSE),
        ("eyes", _POSE * 2),
        ("fov", c_float * 4),
        ("hands", Hand * 2),
        *_numbers("connections sessions state frames pictures buzzes"),
        *_numbers("picture_width picture_height"),
        ("fault", c_char * 128),  # the first rule that the game broke
        ("pixels", c_uint8 * (LARGEST_SIDE**2 * 3) * 2),
    )


def build(folder, for_windows=False):
    """Compiles the library into the folder. Returns its manifest, for XR_RUNTIME_JSON."""
    (folder / "openxr").symlink_to(HEADERS)  # alone, since MinGW must not see Linux's headers
    library = folder / ("scripted.dll" if for_windows else "libscripted.so")
    compiler, links = (
        ("x86_64-w64-mingw32-gcc-posix", ["-static", "-lopengl32"])
        if for_windows
        else ("cc", ["-fPIC", "-fvisibility=hidden", "-Wl,-z,nodelete", "-lGL"])
    )
    sources = sorted(Path(__file__).parent.glob("library/*.c"))
    options = ["-shared", "-O1", "-Wall", "-Werror", "-I", folder, "-o", library]
    subprocess.run([compiler, *options, *sources, *links], check=True)
    about = {"file_format_version": "1.0.0", "runtime": {"library_path": f"./{library.name}"}}
    (manifest := folder / "scripted.json").write_text(json.dumps(about), "utf-8")
    return manifest


class ScriptedRuntime:
    """The game must have the file's path in SCRIPTED_RUNTIME. It may be in another process."""

    def __init__(self, path):
        path.write_bytes(bytes(sizeof(Script)))
        with path.open("r+b") as file:
            self._memory = mmap.mmap(file.fileno(), 0)
        self.script = Script.from_buffer(self._memory)
        self.reset()

    def reset(self):
        """A headset that is worn, at 90 Hz."""
        self._memory[:] = bytes(sizeof(Script))
        script, self.body = self.script, Body()
        script.size, script.name = sizeof(Script), b"Scripted"
        script.is_up = script.has_headset = script.is_worn = True
        script.width, script.height, script.period = 160, 160, 10**9 // 90
        script.most_pixels = LARGEST_SIDE**2
        script.fov[:] = -HALF_ANGLE, HALF_ANGLE, HALF_ANGLE, -HALF_ANGLE
        for hand in script.hands:
            hand.sight = Sight.TRACKED
        self.send()

    def send(self):
        body, script = self.body, self.script
        script.head[:] = xr_pose(body.head)
        for eye, aside in zip(script.eyes, (HALF_GAP, -HALF_GAP), strict=True):
            eye[:] = xr_pose(body.head.place(Pose(Vec3(y=aside))))
        for hand, real in zip(script.hands, (body.left, body.right), strict=True):
            hand.pose[:], hand.velocity[:] = xr_pose(real.pose), xr_vector(real.velocity)
            hand.is_on, hand.trigger, hand.grip = real.is_tracked, real.trigger, real.grip
            hand.stick[:], hand.a, hand.b = real.stick, real.a, real.b

    def eyes(self):
        """What was last handed over for the left and for the right."""
        size = self.script.picture_width, self.script.picture_height
        return [
            Image.frombytes("RGB", size, bytes(pixels), "raw", "RGB", 0, -1)
            for pixels in self.script.pixels
        ]
