"""Ann alone in a bar that saves its games. She makes requests, and has no client."""

from contextlib import closing, contextmanager
from time import sleep

from billiards_vr.bar.bar import Bar
from billiards_vr.model.moves import StrikeMove
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene

LAST_BALL = 'rules = "nine-ball"\nopponent = "casual"\n[balls]\ncue = [0, 0.1]\n9 = [0, 0.45]'
POT = StrikeMove(90, 1.5, top=-0.4)


class SoloVisit:
    def __init__(self, saves, scene):
        self.saves, self.bar = saves, Bar(parse_scene(scene, "test"), saves)
        self.link = self.bar.join("Ann")

    def ask(self, *requests):
        for request in requests:
            assert self.link.submit(request) is None
            self.wait_until(lambda: self.bar.state.match.is_at_rest)

    def wait_until(self, is_so):
        for _ in range(100_000):
            self.bar.advance(0.05)
            if is_so():
                return
            if self.bar.table.planner.worker_id:
                sleep(0.001)
        raise AssertionError("it never happened")

    def see_the_countdown_out(self):
        assert self.bar.state.match.is_over
        self.wait_until(lambda: not self.bar.state.match.is_over)


@contextmanager
def visit(home, scene=""):
    with closing(SaveStore(home)) as saves, (ann := SoloVisit(saves, scene)).bar:
        yield ann
