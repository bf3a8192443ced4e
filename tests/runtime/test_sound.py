"""The sound follows the game, on a real sound server with two silent devices."""

import json
import subprocess

import pytest

from tests.runtime.scripted import State
from tests.support.commands import COMMAND
from tests.support.workers import eventually

pytestmark = pytest.mark.linux


def ask(*words):
    return subprocess.run(["pactl", "--format=json", *words], capture_output=True, timeout=30)


def devices_in_use():
    names = {sink["index"]: sink["name"] for sink in json.loads(ask("list", "sinks").stdout)}
    return [names[stream["sink"]] for stream in json.loads(ask("list", "sink-inputs").stdout)]


@pytest.fixture
def sound_server(runtime, tmp_path, monkeypatch):
    """OpenAL chooses its driver once, so it serves only a game in a new process."""
    socket = tmp_path / "pulse"
    for name in ("PULSE_RUNTIME_PATH", "PULSE_STATE_PATH", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{socket}")
    monkeypatch.setenv("ALSOFT_DRIVERS", "pulse")
    modules = [f"module-null-sink sink_name={name}" for name in ("desk", "headset")]
    modules.append(f"module-native-protocol-unix auth-anonymous=1 socket={socket}")
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: ask("set-default-sink", "desk").returncode == 0)
            yield
        finally:
            server.terminate()


def test_the_sound_goes_to_the_headset_and_comes_back(runtime, sound_server):
    """As WiVRn and SteamVR do, the headset makes its own device the default."""
    script = runtime.script
    script.has_headset = False
    with subprocess.Popen(COMMAND, stdout=subprocess.DEVNULL) as game:
        try:
            eventually(lambda: devices_in_use() == ["desk"])
            ask("set-default-sink", "headset")
            assert devices_in_use() == ["desk"]
            script.has_headset = True
            eventually(lambda: script.pictures > 3)
            assert devices_in_use() == ["headset"]
            ask("set-default-sink", "desk")
            script.has_headset = False
            eventually(lambda: devices_in_use() == ["desk"])
        finally:
            game.kill()
    script.state = State.NONE
