import numpy as np
import pytest

from billiards_vr.model.frames import Command
from billiards_vr.view.display import open_offscreen
from tests.arcade.test_bowling import on_the_lane
from tests.support.arcade import DeskPlayer, middle_of, mount_of, place_of
from tests.support.studio import Studio, channels

pytestmark = pytest.mark.usefixtures("opengl")


@pytest.fixture(scope="module")
def shared(opengl):
    player = DeskPlayer()
    with open_offscreen((640, 360), is_fine=False) as display:
        yield player, Studio(display, player.game)


def is_drawn(studio, name):
    """Whether the next frame would draw on the screen's texture."""
    studio.view.update()
    is_active = getattr(studio.view.screens, name).display.output.is_active()
    studio.eye.display.draw()
    return is_active


@pytest.mark.parametrize("name", ["bowling", "go_fish"])
def test_an_idle_screen_is_not_redrawn(shared, name):
    player, studio = shared
    for _ in (player.start(name, "person", "computer").watch(), None):
        assert is_drawn(studio, name)
        player.wait(2.0)
        assert not is_drawn(studio, name)
        player.pointer = place_of(player.screen, "Leave")
        player.frame()
    player.pointer = None
    player.key(Command.CUE)
    assert is_drawn(studio, name)
    player.wait(2.0)
    assert not is_drawn(studio, name)
    glass = middle_of(getattr(player.screens, name))
    assert max(studio.colour_at(studio.look(name.replace("_", "")), glass)) > 60


def test_the_lane_shows_the_ball_and_loses_the_pins_that_fall(shared):
    player, studio = shared
    player.start("bowling", "person")

    def whiteness():
        pins = channels(studio.look("bowling"))[:, 130:166, 275:365]
        return np.count_nonzero(pins.min(axis=0) > 170)

    racked, picture = whiteness(), studio.look("bowling")
    red, _, blue = studio.colour_at(picture, on_the_lane(player, 0.8, 0.06))
    assert blue > 2 * red
    red, _, blue = studio.colour_at(picture, on_the_lane(player, 0.8, 0.3))
    assert red > 1.3 * blue
    player.tap("Bowl")
    player.wait_until(lambda: player.screen.call)
    red, _, blue = studio.look("bowling").getpixel((190, 290))  # pins in the pit cast no shadow
    assert red > max(80, blue)
    player.watch()
    assert 0 < whiteness() < 0.8 * racked


def test_a_hand_is_drawn_in_its_suits_colours(shared):
    player, studio = shared
    player.start("go_fish", "person", "computer").watch()
    picture, mount = studio.look("gofish"), mount_of(player.screen)
    hand = [s for s in player.screen.picture if s.card in player.screen.game.view(0).hand]
    assert len(hand) >= 3
    for card, (x, y, width, angle, _) in hand:
        right, up = -0.37 * width, 0.32 * width  # the corner's pip
        place = x + right + up * angle, y + up - right * angle
        red, green, _ = studio.colour_at(picture, mount.in_room(place))
        assert green < 120
        assert (red > 150) == (card.suit in ("hearts", "diamonds"))
