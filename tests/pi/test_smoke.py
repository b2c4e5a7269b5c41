import importlib

import pytest

from tablebox.pi import smoke
from tests.pi.fakes import FakeSystem


@pytest.fixture
def system(tmp_path):
    system = FakeSystem(tmp_path)
    for name in ("tablebox.devices.kernel_pins", "tablebox.devices.screens.drm"):
        system.modules[name] = importlib.import_module(name)
    return system


def test_this_version_passes_its_own_trial(system):
    assert smoke.faults(system) == []


def test_each_thing_that_would_leave_the_box_dead_is_named(system, tmp_path, monkeypatch):
    system.modules = {}
    monkeypatch.setattr(smoke, "shipped_folder", lambda name: tmp_path)
    monkeypatch.setattr(smoke, "_RECORD", 'game = "none"')
    for fault, words in zip(
        smoke.faults(system), ("kernel_pins", "drm", "sounds", "replayed"), strict=True
    ):
        assert words in fault
