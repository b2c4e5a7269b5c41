"""Games written as one line: `alias("0 1, 10 yes, 20 step 2 3")` is three timed entries."""

import json
from functools import partial

from tablebox.games.catalogue import GAMES
from tablebox.presses import Action, Button, Press
from tablebox.rules.record import GameRecord
from tools.family import button_named


def record(game, script, seats, until=0, version=None, **rules):
    entries = []
    for seconds, name, *values in (part.split() for part in script.split(",") if part.strip()):
        at = round(float(seconds) * 1000)
        if name.isdigit() or name in tuple(Button):
            entries.append(Press(button_named(name), at))
        else:
            entries.append(Action(name, at, tuple(map(json.loads, values))))
    kind = GAMES[game]
    chosen = kind.versions[version - 1] if version else kind.newest
    return GameRecord(kind, chosen, seats, kind.rules(**rules), tuple(entries), round(until * 1000))


class State(dict):
    """Scores read as lists, in order of play."""

    def __getattr__(self, key):
        return list(self[key].values()) if isinstance(self[key], dict) else self[key]


def play(game, script, seats, until=0, **rules):
    return State(record(game, script, seats, until, **rules).table().state())


alias = partial(play, "alias", seats=(1, 2, 3))
assist = partial(play, "assist", seats=(1, 2, 3, 4), turns=True)
