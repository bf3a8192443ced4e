"""Takes up the cue at a desk, and reads what its player is shown."""

from billiards_vr.model.frames import Command
from billiards_vr.ui.hud import hud_text
from tests.support.player import Player

CUT = 'rules = "practice"\n[balls]\ncue = [-0.5, 0]\n3 = [0.3, 0.03]'


def with_the_cue(scene="", **settings):
    player = Player(scene, **settings)
    player.key(Command.CUE)
    return player


def pull(player, pixels, let_go=True):
    player.trigger = 1.0
    player.frame()
    player.frame(mouse=(40.0, pixels))
    if let_go:
        player.let_go()


def aiming(scene, aim=None, seconds=0.3, **settings):
    """With the cue up for so long, in which the guide catches up."""
    player = with_the_cue(scene, **settings)
    if aim is not None:
        player.game.player.cue.desk.aim = aim
    player.wait(seconds)
    return player


def hud(player):
    return hud_text(player.game.client)


def ringed(player, kind):
    return [marker.centre.plan for marker in player.game.state.markers if marker.kind is kind]
