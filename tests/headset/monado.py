"""A real OpenXR runtime, whose headset and controllers are moved through its `remote` driver."""

import os
import socket
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from PIL import ImageGrab

from billiards_vr.model.space import UP, ZERO, Pose, Vec3
from tests.support.xserver import start_x_server

_DRIVER = ("127.0.0.1", 4242)
_GREETING = 752  # bytes
_PICTURE = (0, 0, 960, 540)  # the compositor's window: both eyes, side by side
SILENT = ([], "")  # what the `output` fixture reads when nothing has complained


def prepare():
    """Start a screen, and set the environment that the service and the game share.

    Panda3D keeps its connection to the screen until it exits, so the sandbox is left to end both.
    The screen is wide enough that the game's window, in the middle, hides none of the compositor's.
    """
    assert os.environ.get("MONADO_SANDBOX"), "run this through tests/headset/sandbox"
    folder = tempfile.mkdtemp()
    os.environ |= {
        "DISPLAY": start_x_server("3300x760")[1],
        "XDG_RUNTIME_DIR": folder,
        "XDG_CONFIG_HOME": str(Path(folder, "config")),
        "ALSOFT_DRIVERS": "null",
        "XDG_DATA_HOME": str(Path(folder, "data")),
        "XR_RUNTIME_JSON": "/usr/share/openxr/1/openxr_monado.json",
    }


@dataclass
class Controller:
    """Posed in the stage, with the game's axes."""

    pose: Pose
    velocity: Vec3 = ZERO
    trigger: float = 0.0
    grip: float = 0.0
    stick: tuple = (0.0, 0.0)  # right, forward
    a: bool = False
    b: bool = False
    is_tracked: bool = True

    def packed(self):
        floats = (*xr_pose(self.pose), *xr_vector(self.velocity), *ZERO, *[0.0] * 5)
        floats += (self.trigger, self.grip, self.grip, *self.stick, 0.0, 0.0, 0.0)
        flags = (False, self.is_tracked, False, False, self.a, self.a, self.b, self.b)
        return struct.pack("<26f13?3x", *floats, *flags, self.trigger > 0.9, *[False] * 4)


@dataclass
class Body:
    head: Pose = field(default_factory=lambda: Pose(UP * 1.65))
    left: Controller = field(default_factory=lambda: Controller(Pose(Vec3(0.3, 0.2, 1.1))))
    right: Controller = field(default_factory=lambda: Controller(Pose(Vec3(0.3, -0.2, 1.1))))

    eyes: tuple = ()  # each a pose from the head, and angles left, right, up and down

    def packed(self):
        eyes = b"".join(
            struct.pack("<4f7f4x", *angles, *xr_pose(pose)) for pose, angles in self.eyes
        )
        head = struct.pack("<7f?3x", *xr_pose(self.head), bool(self.eyes))
        return (
            b"mndrmt3\0" + eyes.ljust(96, b"\0") + head + self.left.packed() + self.right.packed()
        )


def xr_vector(v):
    return -v.y, v.z, -v.x


def xr_pose(pose):
    return *xr_vector(Vec3(*pose.rotation[:3])), pose.rotation.w, *xr_vector(pose.position)


class Monado:
    def __init__(self, scale=50):
        self.body = Body()
        endpoint = Path(os.environ["XDG_RUNTIME_DIR"], "monado_comp_ipc")
        endpoint.unlink(missing_ok=True)
        self._service = subprocess.Popen(
            # Without this right it cannot take real-time priority and starve the game.
            ["setpriv", "--bounding-set", "-sys_nice", "monado-service"],
            env={k: v for k, v in os.environ.items() if not k.startswith("XR_ENABLE")}
            | {
                "XRT_NO_STDIN": "1",
                "XRT_COMPOSITOR_FORCE_XCB": "1",
                "P_OVERRIDE_ACTIVE_CONFIG": "remote",
                "XRT_COMPOSITOR_SCALE_PERCENTAGE": str(scale),
            },
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 60
        while not (endpoint.exists() and self._connect()):
            assert self._service.poll() is None, "monado-service has exited"
            assert time.monotonic() < deadline, "monado-service did not start"
            time.sleep(0.05)
        self.send()

    def _connect(self):
        try:
            self._driver = socket.create_connection(_DRIVER, timeout=30)
        except ConnectionRefusedError:
            return False
        self._driver.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with self._driver.makefile("rb") as greeting:
            return len(greeting.read(_GREETING)) == _GREETING

    def send(self):
        self._driver.sendall(self.body.packed())

    def control(self, *arguments):
        command = ["monado-ctl", *map(str, arguments)]
        return subprocess.run(
            command, capture_output=True, text=True, timeout=30, check=True
        ).stdout

    def eyes(self):
        """The left and the right half of what the compositor shows."""
        both = ImageGrab.grab(_PICTURE, xdisplay=os.environ["DISPLAY"]).convert("RGB")
        return both.crop((0, 0, 480, 540)), both.crop((480, 0, 960, 540))

    def kill(self):
        self._driver.close()
        self._service.kill()
        self._service.wait()
