"""The delay from a click at one player's microphone to another's speakers, through a real room.

Run it with `python -m benchmarks.mouth_to_ear`, on Linux with PulseAudio. It exits 1 if the target
is missed.

The room and each player have a network namespace. Each player is 100 ms from the room and back,
and loses 5% of packets each way, so a voice travels for 100 ms and loses a tenth.

The mouth and the ear are the two channels of one PulseAudio null sink, so one recording times both
to the sample. The sound loop is the same devices with nothing between them. Its time is part of
every other figure, and a real sound card has its own in place of it.

A busy machine adds jitter, which the buffer then waits for. There, start it with `chrt -r 10`.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil

from benchmarks.figures import judge
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.online import VoiceSettings
from billiards_vr.net.guest.options import JoinOptions, new_hello
from billiards_vr.net.guest.visit import Visit
from billiards_vr.net.invitation import Invitation
from billiards_vr.voice import devices
from billiards_vr.voice.packets import SAMPLE_RATE
from billiards_vr.voice.samples import Samples, silence
from tests.support.network import Network
from tests.support.sound import babble, tone
from tests.support.sound_card import sound_card

TARGET = 250.0  # ms, for the median
_ROUND_TRIP, _LOSS = 0.1, 0.05
_BETWEEN_CLICKS = 0.813  # seconds: longer than any delay, and no multiple of a frame
_SETTLING = 3.0  # seconds
_LOUD = 0.1  # of full scale: only a click is louder
_PLAYERS = {"talker": VoiceSettings(True, True), "listener": VoiceSettings(speakers="ear")}


def delays(recording: Samples) -> tuple[list[float], int]:
    """Of the clicks that were heard, in ms, and how many were made."""
    mouth, ear = (np.flatnonzero(np.abs(channel) > _LOUD) for channel in recording.T)
    longest = int(0.9 * _BETWEEN_CLICKS * SAMPLE_RATE)
    starts = mouth[np.diff(mouth, prepend=0) > longest]
    clicks = starts[starts < len(recording) - longest]
    firsts = (ear[(ear >= click) & (ear < click + longest)][:1] - click for click in clicks)
    return [1000 * int(first[0]) / SAMPLE_RATE for first in firsts if len(first)], len(clicks)


@contextmanager
def _bench() -> Iterator[Any]:
    """The left of `bench` is the mouth, which the microphone hears. The right is the ear."""
    with sound_card() as card:
        card.plug_in_speakers("bench")
        for kind, name, master, side in (
            ("sink", "lips", "bench", "left"),
            ("source", "left", "bench.monitor", "left"),
            ("sink", "ear", "bench", "right"),
        ):
            channels = f"channels=1 channel_map=mono master_channel_map=front-{side} remix=no"
            options = f"{kind}_name={name} master={master} {channels}"
            card.ask("load-module", f"module-remap-{kind}", options)
        card.ask("set-default-source", "left")
        yield card


def _time_clicks(card: Any, seconds: float, is_talking: bool = False) -> tuple[list[float], int]:
    sound = babble(_BETWEEN_CLICKS, amplitude=0.05 if is_talking else 0.0)
    click = tone(1500, 0.004, 0.8)
    sound[: len(click)] += click
    with card.saying(sound, "lips"):
        time.sleep(_SETTLING)
        return delays(card.record(seconds, "bench"))


@contextmanager
def _sound_loop() -> Iterator[None]:
    frames: deque[Samples] = deque(maxlen=1)

    def give() -> Samples:
        frame = frames.pop() if frames else silence()
        return np.column_stack((frame, frame))

    with (
        closing(devices.open_microphone(devices.choose_microphone(), frames.append)),
        closing(devices.open_speakers(devices.choose_speakers("ear"), give)),
    ):
        yield


@contextmanager
def _in_a_room() -> Iterator[list[psutil.Process]]:
    """Gives the talker's link process, and the listener's."""
    with TemporaryDirectory() as folder, Network() as network:
        variables = os.environ | {"XDG_DATA_HOME": folder, "XDG_CONFIG_HOME": folder}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": variables}
        server = network.add_host()
        serve = ["serve", "--bind", server.address, "--port", "0", "--json"]
        room = server.popen([sys.executable, "-m", "billiards_vr", *serve], text=True, **pipes)
        invitation = json.loads(room.stdout.readline())["invitation"]
        command = [sys.executable, "-m", "benchmarks.mouth_to_ear", "--play"]
        players = [
            network.add_host(round_trip=_ROUND_TRIP, loss=_LOSS).popen(
                [*command, name, invitation], text=True, **pipes
            )
            for name in _PLAYERS
        ]
        yield [psutil.Process(int(player.stdout.readline())) for player in players]


def _play(name: str, text: str) -> None:
    """A game with no picture. It prints its link's process once it is in the room."""
    invitation, hello = Invitation.read(text), new_hello(name, FigureLook.STUDENT)
    visit, has_said = Visit(JoinOptions(invitation.address, invitation.secret, hello), None), False
    while True:
        visit.poll()
        visit.adjust_the_voice(_PLAYERS[name], _PLAYERS[name].speakers)
        if visit.voice.trouble:
            sys.exit(visit.voice.trouble)
        if visit.bar and not has_said:
            print(visit.link.pid, flush=True)
            has_said = True
        time.sleep(0.1)


def _row(title: str, runs: list[tuple[list[float], int]]) -> float:
    """Prints it, and returns the median."""
    heard = [delay for run, _ in runs for delay in run]
    if not all(run for run, _ in runs):
        sys.exit(f"{title}: in one run no click was heard")
    median, late = np.percentile(heard, (50, 95))
    each = ", ".join(f"{np.median(run):.0f}" for run, _ in runs)
    made = sum(count for _, count in runs)
    print(f"{title:24}{median:5.0f} ms{late:5.0f} ms{len(heard):5} of {made:<5}{each}")
    return float(median)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=4, help="each with new devices and a new room")
    parser.add_argument("--seconds", type=float, default=12.0, help="of each recording")
    parser.add_argument("--play", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        _play(*options.play)

    loop, alone, talking, shares = [], [], [], []
    for _ in range(options.runs):
        with _bench() as card:
            os.environ.update(card.variables)
            with _sound_loop():
                loop.append(_time_clicks(card, options.seconds / 2))
            with _in_a_room() as links:
                alone.append(_time_clicks(card, options.seconds))
                for link in links:
                    link.cpu_percent()
                talking.append(_time_clicks(card, options.seconds, is_talking=True))
                shares.append([link.cpu_percent() for link in links])
    print(f"{'':24}{'median':>8}{'95th':>8}    heard     each run's median")
    _row("The sound loop alone", loop)
    worst = max(_row("A click in silence", alone), _row("A click during speech", talking))
    talker, listener = np.mean(shares, axis=0)
    print(f"A link's process takes {talker:.0f}% of a core to talk, and {listener:.0f}% to listen")
    return judge({f"Mouth to ear, {worst:.0f} ms, is under {TARGET:.0f}": worst < TARGET})


if __name__ == "__main__":
    sys.exit(main())
