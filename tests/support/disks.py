"""A disk that has no room left."""

import os
from contextlib import contextmanager

import pytest


@contextmanager
def full_disk():
    def refuse(_):
        raise OSError(28, "No space left on device")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield
