"""One person's game: a bar, and their client."""

from billiards_vr.app.frame import play_frame
from billiards_vr.bar.bar import Bar
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.client import Client


class SoloGame:
    def __init__(self, bar, client):
        self.bar, self.client = bar, client
        self.player, self.menu, self.match = client.player, client.menu, bar.table.match

    @property
    def state(self):
        return self.client.state()

    @property
    def notice(self):
        return self.client.notice

    def update(self, frame):
        play_frame(self.bar, {self.client: frame})


def new_game(scene="", saves=None, **settings):
    settings = Settings(**settings)
    bar = Bar(parse_scene(scene, "test"), saves, settings.players)
    return SoloGame(bar, Client(bar.join(settings.players[0]), settings))
