"""A real sound server, on a socket of its own, with two silent devices: `desk` and `headset`."""

import json
import os
import subprocess
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from tests.support.workers import eventually


class Pulse:
    def __init__(self, address):
        self.address = address
        """For PULSE_SERVER."""

    def make_default(self, device):
        return self._ask("set-default-sink", device).returncode == 0

    def devices_in_use(self):
        names = {sink["index"]: sink["name"] for sink in self._list("sinks")}
        return [names[stream["sink"]] for stream in self._list("sink-inputs")]

    def _list(self, kind):
        return json.loads(self._ask("list", kind).stdout)

    def _ask(self, *words):
        command = ["pactl", f"--server={self.address}", "--format=json", *words]
        return subprocess.run(command, capture_output=True, timeout=30)


@contextmanager
def sound_server():
    with TemporaryDirectory() as folder:
        modules = [f"module-null-sink sink_name={name}" for name in ("desk", "headset")]
        modules.append(f"module-native-protocol-unix auth-anonymous=1 socket={folder}/socket")
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
        homes = dict.fromkeys(("HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"), folder)
        variables = {"PATH": os.environ["PATH"], **homes}
        with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as server:
            try:
                pulse = Pulse(f"unix:{folder}/socket")
                eventually(lambda: pulse.make_default("desk"))
                yield pulse
            finally:
                server.terminate()
