"""`tablebox backup`: writes the games, players, settings and recordings to one zip."""

import argparse
from pathlib import Path

from tablebox.config import settings_file
from tablebox.config.toml_file import escaped
from tablebox.errors import BadInput
from tablebox.paths import Paths, require_access
from tablebox.pi import backup, backup_file, card_backup, steps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="such as tablebox-backup.zip")


def run(arguments: argparse.Namespace, paths: Paths) -> int:
    require_access(paths, alone=False)
    settings_file.require_named(paths)
    file: Path = arguments.file
    name = escaped(str(file))
    with steps.file_errors_as_bad_input():
        if not file.absolute().parent.is_dir():
            raise BadInput(f"there is no folder for {name}")
        is_replaceable = file.is_file() and (not file.stat().st_size or backup_file.is_ours(file))
        if file.exists() and not is_replaceable:
            raise BadInput(f"{name} is there already, and is not a backup: give a new file's name")
        if card_backup.is_looked_at(paths, file.resolve()):
            card_backup.save(paths, file.resolve().name)
        else:
            backup.save(paths, file.resolve())
    backup.give_to_user(file)
    print(f"Saved {name}.")
    return 0
