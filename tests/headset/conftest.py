"""These tests run only inside tests/headset/sandbox. tests/test_headset.py takes them there."""

import os
import re

import pytest

from billiards_vr.input.openxr import prepare_pyopenxr
from tests.headset.monado import Monado, prepare

if not os.environ.get("MONADO_SANDBOX"):
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def sandbox():
    prepare()
    prepare_pyopenxr()  # since a test may import xr before the game does
    os.environ["XR_ENABLE_API_LAYERS"] = "XR_APILAYER_LUNARG_core_validation"
    os.environ["XR_CORE_VALIDATION_EXPORT_TYPE"] = "text"  # on standard output


@pytest.fixture
def monado(sandbox):
    service = Monado()
    yield service
    service.kill()


@pytest.fixture
def output(capfd):
    """Reads what was printed: the validation layer's complaints, and standard error."""

    def read():
        out, err = capfd.readouterr()
        assert "Core Validation Layer is initialized" in out
        messages = re.findall(r"\[(VALID_\w+\|[^|]*)", out)
        return [m for m in messages if not m.startswith("VALID_DEBUG|VUID-CoreValidation-")], err

    return read
