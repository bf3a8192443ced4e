"""What the downloads' check assumes about the checkout. The check itself needs a built download."""

from importlib import import_module

import pytest

from release.checking.headless_tests import NOT_UNDER_WINE


@pytest.mark.parametrize("name", NOT_UNDER_WINE)
def test_a_test_that_is_left_out_under_wine_exists(name):
    path, function = name.partition("[")[0].split("::")
    assert hasattr(import_module(path.removesuffix(".py").replace("/", ".")), function)
