"""`tablebox restore`: puts back a zip from `tablebox backup`, and keeps what it replaces."""

import argparse
from pathlib import Path

from tablebox.commands import asking
from tablebox.config.toml_file import escaped
from tablebox.paths import Paths, require_access
from tablebox.pi import backup, backup_file, steps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a zip from `tablebox backup`")
    asking.add_yes(parser)


def run(arguments: argparse.Namespace, paths: Paths) -> int:
    require_access(paths, alone=False, creates=True)
    name = escaped(str(arguments.file))
    with steps.file_errors_as_bad_input(), backup_file.checked(arguments.file) as sound:
        asking.confirm(
            f"Replace the games, players and settings with those of {name}?", arguments.yes
        )
        with backup.box_stopped(paths):
            # Not with the games, where it would keep the names of players who are removed later.
            if kept := backup.keep(paths, sound, arguments.file.parent):
                backup.give_to_user(kept)
                print(f"What was there before is in {escaped(str(kept))}.")
            backup.restore(paths, sound)
    print(f"Restored {name}.")
    return 0
