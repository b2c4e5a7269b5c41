"""`tablebox forget`: deletes a stored game."""

import argparse

from tablebox.commands import asking
from tablebox.commands.history import one_line
from tablebox.config import settings_file
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.paths import Paths, require_access
from tablebox.storage import archive, stored_games


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="as `history` lists it")
    asking.add_yes(parser)


def run(arguments: argparse.Namespace, paths: Paths) -> int:
    require_access(paths, alone=False)
    settings_file.values_at(paths, SETTING_KEYS)  # every command refuses a broken settings file
    facts = archive.result(paths, arguments.id)
    what = one_line(facts) if facts else "it cannot be read"
    asking.confirm(f"Delete game {arguments.id} ({what}) for good?", arguments.yes)
    archive.edit(paths, lambda db: stored_games.forget(db, arguments.id))
    print(f"Deleted game {arguments.id}.")
    return 0
