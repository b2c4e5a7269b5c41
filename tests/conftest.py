import pytest
from hypothesis import HealthCheck, settings

from tablebox import paths
from tablebox.devices import cec
from tablebox.devices.inputs import evdev
from tablebox.games.catalogue import load_drawings

load_drawings()

# Neither chance nor a busy computer may decide whether a test passes.
settings.register_profile(
    "steady",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("steady")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=6, help="how often to kill the real process")


@pytest.fixture(autouse=True)
def _away_from_this_machine(monkeypatch, tmp_path_factory):
    """No test may meet the user's settings, games or devices, or an installed box."""
    home = tmp_path_factory.getbasetemp() / "home"
    for name in ("XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "GPIOZERO_PIN_FACTORY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(evdev, "FOLDER", home / "input")
    monkeypatch.setattr(cec, "FOLDER", home / "dev")
    monkeypatch.setattr(paths, "SERVICE_UNIT", home / "tablebox.service")
