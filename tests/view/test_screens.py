import numpy as np
import pytest

from billiards_vr.model.frames import Command
from billiards_vr.view.display import open_offscreen
from tests.arcade.test_bowling import on_the_lane
from tests.support.arcade import DeskPlayer, middle_of, mount_of, place_of
from tests.support.camera import GameCamera, channels

pytestmark = pytest.mark.usefixtures("opengl")


@pytest.fixture(scope="module")
def shared(opengl):
    player = DeskPlayer()
    with open_offscreen((640, 360), is_fine=False) as display:
        yield player, GameCamera(display, player.game)


def is_drawn(camera, name):
    """Whether the next frame would draw on the screen's texture."""
    camera.update()
    is_active = getattr(camera.view.screens, name).display.output.is_active()
    camera.eye.display.draw()
    return is_active


@pytest.mark.parametrize("name", ["bowling", "go_fish"])
def test_an_idle_screen_is_not_redrawn(shared, name):
    player, camera = shared
    for _ in (player.start(name, "person", "computer").watch(), None):
        assert is_drawn(camera, name)
        player.wait(2.0)
        assert not is_drawn(camera, name)
        player.pointer = place_of(player.screen, "Leave")
        player.frame()
    player.pointer = None
    player.key(Command.CUE)
    assert is_drawn(camera, name)
    player.wait(2.0)
    assert not is_drawn(camera, name)
    glass = middle_of(getattr(player.screens, name))
    assert max(camera.colour_at(camera.look(name.replace("_", "")), glass)) > 60


def test_the_lane_shows_the_ball_and_loses_the_pins_that_fall(shared):
    player, camera = shared
    player.start("bowling", "person")

    def whiteness():
        pins = channels(camera.look("bowling"))[:, 130:166, 275:365]
        return np.count_nonzero(pins.min(axis=0) > 170)

    racked, picture = whiteness(), camera.look("bowling")
    red, _, blue = camera.colour_at(picture, on_the_lane(player, 0.8, 0.06))
    assert blue > 2 * red
    red, _, blue = camera.colour_at(picture, on_the_lane(player, 0.8, 0.3))
    assert red > 1.3 * blue
    player.tap("Bowl")
    player.wait_until(lambda: player.screen.call)
    red, _, blue = camera.look("bowling").getpixel((190, 290))  # pins in the pit cast no shadow
    assert red > max(80, blue)
    player.watch()
    assert 0 < whiteness() < 0.8 * racked


def test_a_hand_is_drawn_in_its_suits_colours(shared):
    player, camera = shared
    player.start("go_fish", "person", "computer").watch()
    picture, mount = camera.look("gofish"), mount_of(player.screen)
    hand = [s for s in player.screen.picture if s.card in player.screen.game.view(0).hand]
    assert len(hand) >= 3
    for card, (x, y, width, angle, _) in hand:
        right, up = -0.37 * width, 0.32 * width  # the corner's pip
        place = x + right + up * angle, y + up - right * angle
        red, green, _ = camera.colour_at(picture, mount.in_room(place))
        assert green < 120
        assert (red > 150) == (card.suit in ("hearts", "diamonds"))
