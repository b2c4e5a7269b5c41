"""What the guides tell a parent to type."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from tablebox.config import settings_file
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import shipped_folder
from tests.pi.fakes import put

CHECKOUT = Path(__file__).parents[2]


def found(pattern, name):
    return re.search(pattern, (CHECKOUT / name).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_scp_line_copies_what_the_script_builds_from():
    copied = found(r"scp -r (.*?) USER@", "docs/install.md")
    assert {"tablebox", *get_args(get_type_hints(shipped_folder)["name"])} <= set(copied.split())


@pytest.mark.parametrize(("build", "guide"), [("starter", "starter.md"), ("box", "build.md")])
def test_a_builds_guide_gives_its_settings(tmp_path, build, guide):
    lines = put(tmp_path, "tablebox.toml", found(r"```toml\n(.*?)```", f"hardware/{guide}"))
    wanted = settings_file.read(CHECKOUT / "hardware" / build / "tablebox.toml", SETTING_KEYS)
    assert settings_file.read(lines, SETTING_KEYS) == wanted
