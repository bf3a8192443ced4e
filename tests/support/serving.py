"""The real `serve` and `bot` commands, as processes that a test starts and ends."""

import json
import socket
import subprocess
import time
from contextlib import closing, contextmanager

from billiards_vr.model.figures import FigureLook
from billiards_vr.net.guest.options import JoinOptions, new_hello
from billiards_vr.net.guest.visit import Visit
from billiards_vr.net.invitation import Invitation
from tests.support.commands import COMMAND, environment

SERVE = ("serve", "--bind", "127.0.0.1", "--json")


@contextmanager
def started(*arguments, prefix=(), **variables):
    """`prefix` runs it on another host."""
    with subprocess.Popen(
        [*prefix, *COMMAND, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(**variables),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def next_line(process):
    line = process.stdout.readline()
    assert line, process.stderr.read()
    return json.loads(line)


def wait_for_people(room, *names, away=()):
    while next_line(room) != {"people": list(names), "away": list(away)}:
        pass


def lines_of(bot, patience=240):
    out, errors = bot.communicate(timeout=patience)
    assert (bot.returncode, errors) == (0, "")
    return [json.loads(line) for line in out.splitlines()]


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def visit(invitation, name):
    found = Invitation.read(invitation)
    options = JoinOptions(
        found.address, found.secret, new_hello(name, FigureLook.RACER), None, False
    )
    return closing(Visit(options, None))


def until(is_done, *visits):
    deadline = time.monotonic() + 60
    while not (all(each.bar for each in visits) and is_done()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
        for each in visits:
            each.poll()
            if each.bar:
                each.bar.advance(0.02)
