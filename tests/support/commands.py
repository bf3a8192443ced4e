import os
import shutil
import subprocess
import sys
from pathlib import Path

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


def copy_alone(package, folder):
    """For `python -S` in that folder, which then finds only it and the standard library."""
    source = Path(package.__file__).parent
    shutil.copytree(source, folder / source.name)
    return folder
