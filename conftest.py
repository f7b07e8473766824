"""What every test and chapter runs under."""

import os
import signal

import dominion_math
import pytest

# Progress bars depend on the machine's speed, so they are kept out of the outputs that nbval compares.
os.environ["DOMINION_MATH_QUIET"] = "1"

# A shell makes what it starts in the background ignore interrupts, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def examples_have_dm(doctest_namespace):
    doctest_namespace["dm"] = dominion_math
