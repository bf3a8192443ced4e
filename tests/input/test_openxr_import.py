"""pyopenxr loads nothing that a player's machine may lack."""

import subprocess
import sys
from pathlib import Path

import pytest

IMPORTING = """
import sys
sys.addaudithook(lambda event, about: event == "ctypes.dlopen" and print(ascii(about[0])))
from billiards_vr.input.openxr import prepare_pyopenxr
{}
import xr
"""


def libraries_loaded(first):
    command = [sys.executable, "-c", IMPORTING.format(first)]
    names = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    return {Path(name.strip("'")).stem.removeprefix("lib") for name in names.splitlines()}


@pytest.mark.openxr
def test_the_library_that_needs_visual_studio_is_not_loaded():
    loaded = libraries_loaded("prepare_pyopenxr()")
    assert "openxr_loader" in loaded
    assert "XrApiLayer_python" not in loaded
    assert "XrApiLayer_python" in libraries_loaded("")
