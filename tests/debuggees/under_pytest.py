"""For pytest. The launches go to the stand-in driver."""

import os

import callers
import pytest


@pytest.mark.xfail
def test_known():
    raise AssertionError


@pytest.mark.parametrize("length", [16, 513, 64])
def test_positions(length):
    callers.launch(1)
    os.write(2, b"said")
    doubled = 2 * length
    assert doubled < 1024  # ASSERT
