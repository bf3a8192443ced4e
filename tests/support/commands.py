import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "billiards_vr"]


def environment(**changes):
    """This one, with no display unless one is given."""
    return {k: v for k, v in os.environ.items() if k != "DISPLAY"} | changes


def run(*arguments, cwd=None, **variables):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        cwd=cwd,
        env=environment(**variables),
        timeout=120,
    )


def assert_refused(done, *words):
    assert done.returncode == 2, done.stderr
    assert done.stdout == ""
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr
