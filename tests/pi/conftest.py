import pytest

from tablebox.pi.card import archive, wheels
from tests.pi.fakes import WHEELS


@pytest.fixture
def small_program(monkeypatch):
    """`prepare-card` then writes a few bytes, and downloads nothing."""
    monkeypatch.setattr(archive, "packed", lambda: b"the program")
    monkeypatch.setattr(wheels, "for_a_pi", lambda: WHEELS)
