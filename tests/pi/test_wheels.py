"""The libraries that go on a card. pip is real here, and its only source is a folder."""

import hashlib
import re
import tomllib
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tablebox.errors import BadInput
from tablebox.pi.card import wheels
from tests.pi.fakes import put

CHECKOUT = Path(__file__).parents[2]
ON_A_PI = {
    **{"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "aarch64"},
    **{"python_version": "3.11", "python_full_version": "3.11.2", "extra": ""},
}


def pins(name):
    return dict(re.findall(r"(?m)^([\w.-]+)==(\S+)", (CHECKOUT / name).read_text()))


def needed_on_a_pi(requirements):
    for requirement in map(Requirement, requirements):
        name = canonicalize_name(requirement.name)
        # colorzero asks for setuptools, and never imports it.
        if name != "setuptools" and (
            not requirement.marker or requirement.marker.evaluate(ON_A_PI)
        ):
            yield name
            if installed := next(iter(metadata.distributions(name=name)), None):
                yield from needed_on_a_pi(installed.requires or [])


def test_the_cards_lock_has_just_the_projects_dependencies_at_their_locked_versions():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    locked = pins("requirements.lock")
    wanted = {name: locked[name] for name in needed_on_a_pi(project["dependencies"])}
    assert pins("systemd/wheels.lock") == wanted, "run the command at the top of that file"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder of wheels of one library, for several systems, and a lock that has their hashes."""
    folder, hashes = tmp_path / "index", ""
    folder.mkdir()
    for python in ("cp311", "cp312", "cp313"):
        for system in ("manylinux2014_aarch64", "manylinux2014_x86_64", "win_amd64"):
            path = folder / f"paint-1.0-{python}-{python}-{system}.whl"
            with zipfile.ZipFile(path, "w") as wheel:
                about = "Metadata-Version: 2.1\nName: paint\nVersion: 1.0\n"
                wheel.writestr("paint-1.0.dist-info/METADATA", about)
                wheel.writestr("paint-1.0.dist-info/WHEEL", f"Wheel-Version: 1.0\nTag: {path.stem}")
            hashes += f" --hash=sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"
    put(tmp_path, "wheels.lock", f"paint==1.0{hashes}\n")
    monkeypatch.setattr(wheels, "shipped_folder", lambda _: tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


@pytest.mark.slow
def test_the_pis_wheels_are_downloaded_once_and_again_if_the_copy_is_damaged(index, tmp_path):
    wanted = {path.name: path.read_bytes() for path in index.glob("*cp31[13]*aarch64.whl")}
    assert wheels.for_a_pi() == wanted
    away = index.rename(tmp_path / "away")
    assert wheels.for_a_pi() == wanted
    next((tmp_path / "cache").rglob("*.whl")).write_bytes(b"torn")
    with pytest.raises(BadInput, match="internet connection"):
        wheels.for_a_pi()
    away.rename(index)
    assert wheels.for_a_pi() == wanted


def test_a_wheel_with_another_hash_is_refused(index):
    with zipfile.ZipFile(next(index.glob("*cp311*aarch64.whl")), "a") as wheel:
        wheel.writestr("extra.py", "")
    with pytest.raises(BadInput, match="does not have its hash"):
        wheels.for_a_pi()
