"""Works the real window with real key and mouse events, and looks at its pixels."""

import math
import subprocess
import time

from PIL import ImageGrab

from billiards_vr.input.desktop import TURN_PER_PIXEL
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.frames import EYE_HEIGHT, FIRST_PITCH
from billiards_vr.model.space import Vec3
from billiards_vr.player.walking import BODY_RADIUS
from tests.support import pictures
from tests.support.commands import COMMAND, environment
from tests.support.nine_foot import LAYOUT

SPAWN = LAYOUT.spawn
AT_THE_RAIL = Vec3(
    SPAWN.at[0], -NINE_FOOT.outer_half_size[1] - BODY_RADIUS, NINE_FOOT.floor + EYE_HEIGHT
)


class Window:
    def __init__(self, display, *arguments, prefix=(), **variables):
        """`prefix` runs it on a host of a test network."""
        self._display = display
        self.process = subprocess.Popen(
            [*prefix, *COMMAND, *arguments],
            env=environment(DISPLAY=display, **variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def __enter__(self):
        try:
            self.wait_for(pictures.board_corners)
            self.wait_for_frames(2)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def xdotool(self, *words):
        command, variables = ["xdotool", *map(str, words)], environment(DISPLAY=self._display)
        return subprocess.check_output(command, env=variables, text=True, timeout=30)

    def picture(self):
        return ImageGrab.grab(xdisplay=self._display).convert("RGB")

    def pointer(self):
        x, y = self.xdotool("getmouselocation").split()[:2]
        return int(x[2:]), int(y[2:])

    def wait_for(self, sight, at_most=60):
        deadline = time.monotonic() + at_most
        while not sight(picture := self.picture()):
            assert self.process.poll() is None, self.process.communicate()[0]
            assert time.monotonic() < deadline, "it never appeared"
            time.sleep(0.05)
        return picture

    def wait_for_frames(self, count):
        """The fire makes each frame different, so it must be in view."""
        picture = self.picture()
        for _ in range(count):
            picture = self.wait_for(lambda new, old=picture: new != old)
        return picture

    def move_mouse(self, right, down):
        """In short moves, waiting whenever the game is due to bring the pointer back."""
        while right or down:
            x, y = max(-150, min(150, right)), max(-100, min(100, down))
            self.xdotool("mousemove_relative", "--", x, y)
            right, down = right - x, down - y
            self.wait_for(lambda _: self.pointer_is_near_the_middle())

    def pointer_is_near_the_middle(self):
        x, y = self.pointer()
        return abs(x - 640) < 193 and abs(y - 360) < 109


class Gaze:
    """Keeps count of how far the mouse has turned the player."""

    def __init__(self, window):
        self._window, self._right, self._down = window, 0, 0

    def turn(self, heading, pitch):
        right = round((math.radians(SPAWN.facing) - heading) / TURN_PER_PIXEL)
        down = round((FIRST_PITCH - pitch) / TURN_PER_PIXEL)
        self._window.move_mouse(right - self._right, down - self._down)
        self._right, self._down = right, down

    def look_at(self, target):
        x, y, z = Vec3(*target) - AT_THE_RAIL
        self.turn(math.atan2(y, x), math.atan2(z, math.hypot(x, y)))
