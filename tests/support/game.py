"""A bar and a person's client, alone or in company."""

from contextlib import contextmanager

from billiards_vr.app.frame import play_frame
from billiards_vr.bar.bar import Bar
from billiards_vr.model.frames import AimInput
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.client import Client
from billiards_vr.ui.pages import panel_for


class ClientGame:
    def __init__(self, bar, client):
        self.bar, self.client = bar, client
        self.player, self.menu, self.match = client.player, client.menu, bar.table.match

    @property
    def state(self):
        return self.client.state()

    @property
    def notice(self):
        return self.client.notice

    def panel(self, page):
        return panel_for(page, self.player, self.menu)

    def update(self, frame):
        play_frame(self.bar, {self.client: frame})


def new_game(scene="", saves=None, **settings):
    settings = Settings(**settings)
    bar = Bar(parse_scene(scene, "test"), saves, settings.players)
    return ClientGame(bar, Client(bar.join(settings.players[0]), settings))


class Company:
    """People in one bar. While one of them acts, the others keep still."""

    def __init__(self, scene=""):
        self.bar = Bar(parse_scene(scene, "test"))
        self._frames = {}
        self._is_gathering = False

    def join(self, name):
        game = ClientGame(self.bar, Client(self.bar.join(name), Settings()))
        game.update = lambda frame: self._take(game.client, frame)
        return game

    def leave(self, game):
        del self._frames[game.client]
        self.bar.leave(game.player.link.member)

    @contextmanager
    def in_one_frame(self):
        self._is_gathering = True
        yield
        self._is_gathering = False
        self._play()

    def _take(self, client, frame):
        self._frames[client] = frame
        if not self._is_gathering:
            self._play(frame.seconds)

    def _play(self, seconds=1 / 90):
        play_frame(self.bar, {c: f._replace(seconds=seconds) for c, f in self._frames.items()})
        still = {"commands": frozenset(), "aim": AimInput(), "typed": "", "walk": (0.0, 0.0)}
        self._frames = {c: f._replace(**still) for c, f in self._frames.items()}
