import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.runtime.scripted import HEADERS
from tests.support.commands import environment

SANDBOX = Path(__file__).parent / "headset" / "sandbox"


@pytest.mark.display
@pytest.mark.linux
def test_the_headset_tests_pass_on_monado():
    check = subprocess.run([SANDBOX, "--check"], capture_output=True, text=True)
    if check.returncode:
        pytest.skip(check.stdout.strip() or check.stderr.strip())
    command = [SANDBOX, sys.executable, "-m", "pytest", "tests/headset"]
    done = subprocess.run(
        command, cwd=SANDBOX.parents[2], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.linux
def test_the_headset_tests_pass_on_the_scripted_runtime(x_display):
    has_headers = HEADERS.is_dir() and HEADERS.with_name("GL").is_dir()
    if not (has_headers and shutil.which("cc") and shutil.which("pulseaudio")):
        pytest.skip("needs Debian's gcc, libopenxr-dev, libgl-dev and pulseaudio")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-n", "0", "tests/runtime"],
        cwd=SANDBOX.parents[2],
        env=environment(DISPLAY=x_display),
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stdout + done.stderr
