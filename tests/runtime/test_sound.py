"""The sound follows the game. release/check tries the device that a runtime names on Windows."""

import subprocess

import pytest

from tests.runtime.pulse import sound_server
from tests.support.commands import COMMAND
from tests.support.workers import eventually


@pytest.mark.linux
def test_the_sound_goes_to_the_headset_and_comes_back(runtime, monkeypatch):
    """As WiVRn and SteamVR do, the headset makes its own device the default."""
    script = runtime.script
    script.has_headset = False
    with sound_server() as pulse:
        monkeypatch.setenv("PULSE_SERVER", pulse.address)
        monkeypatch.setenv("ALSOFT_DRIVERS", "pulse")  # which only a new process heeds
        with subprocess.Popen(COMMAND, stdout=subprocess.DEVNULL) as game:
            try:
                eventually(lambda: pulse.devices_in_use() == ["desk"])
                pulse.make_default("headset")
                assert pulse.devices_in_use() == ["desk"]
                script.has_headset = True
                eventually(lambda: script.pictures > 3)
                assert pulse.devices_in_use() == ["headset"]
                script.has_headset = False
                eventually(lambda: not script.state)
                pulse.make_default("desk")  # only once the game has let go
                eventually(lambda: pulse.devices_in_use() == ["desk"])
            finally:
                game.kill()
