"""The layout of the source, as docs/design.md describes it."""

import ast
from collections import Counter
from pathlib import Path

import tablebox
from tablebox.games.catalogue import GAMES
from tablebox.rules.actions import TableAction

SOURCE = Path(tablebox.__file__).parent
SHARED = [path for path in SOURCE.rglob("*.py") if path.parent.parent.name != "games"]


def nodes(path, kind):
    return [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, kind)]


def test_no_two_shared_classes_have_one_name():
    names = Counter(node.name for path in SHARED for node in nodes(path, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_shared_code_names_no_game_and_none_of_its_clips_or_actions():
    actions = {action.name for kind in GAMES.values() for action in kind.newest.actions}
    own = {*GAMES, *actions} - set(TableAction)
    own |= {clip for kind in GAMES.values() for clip in kind.clips if "-" in clip}
    naming = {
        path.name for path in SHARED for node in nodes(path, ast.Constant) if node.value in own
    }
    assert naming == set()
