import subprocess
import sys
from pathlib import Path

import pytest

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
