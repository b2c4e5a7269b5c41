"""Records golden games, which hold a released version of the rules to what it did.

Run it once for a version, in a checkout of its release:

    python -m tools.golden quiz 1 > tests/games/golden/quiz-1.jsonl

The first line has the version's rules and actions. Each other line is a seeded game with slips,
undo and menu actions. In its `presses`, each entry is the milliseconds since the one before, and
then a button or an action. `trace` is the CRC-32 of the state after every entry.
"""

import json
import sys
import zlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from random import Random
from typing import Any

from tablebox.config.limits import Choice, Flag, Number, PerSeat, in_words
from tablebox.config.toml_file import Mistake
from tablebox.games.catalogue import GAMES
from tablebox.presses import SEATS, Button
from tablebox.rules.game import Move, Version, feats
from tablebox.rules.record import GameRecord
from tablebox.rules.table import Table
from tablebox.storage import records

_GAMES = 120
_EDGES = (300, 400, 500, 600, 667, 800, 1000, 1500, 3000)  # of the rules' windows of time
_GAPS = (0, 1, 150, 2000, 2500, 4000, 9000, 40_000, *_EDGES, *(edge - 1 for edge in _EDGES))


def outline(version: Version) -> dict[str, object]:
    """What a record of this version may hold, and what it means by leaving a rule out."""
    return {
        "seats": list(version.sizes),
        "rules": {key: [x.default, in_words(x.limits)] for key, x in version.settings.items()},
        "actions": {x.name: list(map(in_words, x.arguments.values())) for x in version.actions},
    }


def record_of(golden: dict[str, Any]) -> GameRecord:
    presses, at = [], 0
    for gap, name, *values in map(str.split, filter(None, golden["presses"].split(","))):
        at += int(gap)
        presses.append(
            [at / 1000, f"seat{name}" if name.isdigit() else name, *map(json.loads, values)]
        )
    keys = ("game", "rules_version", "seats", "players", "rules")
    opening = {key: golden[key] for key in keys if key in golden}
    return records.checked({**opening, "presses": presses, "until": golden["until"] / 1000})


def result(record: GameRecord, keys: Collection[str]) -> dict[str, object]:
    """How a game goes and ends, by those keys of its state, since later releases may add keys."""

    def state(table: Table) -> dict[str, object]:
        return {key: value for key, value in table.state().items() if key in keys}

    table, trace = record.start(), 0
    for entry in record.entries:
        table = table.wait(entry.at).table.enter(entry).table
        trace = zlib.crc32(json.dumps(state(table), sort_keys=True).encode(), trace)
    table = record.table()
    bests = {name: [feat.seat, feat.size] for name, feat in feats(table.game).items()}
    return {"state": state(table), "feats": bests, "trace": trace}


def _some_rules(version: Version, luck: Random) -> Iterator[tuple[str, object]]:
    """Small numbers, so that games come to an end."""
    for key, setting in version.settings.items():
        match setting.limits:
            case Number(least):
                yield key, least + luck.choice((0, 1, 3, 10))
            case Choice(choices):
                yield key, luck.choice(choices)
            case Flag():
                yield key, luck.random() < 0.5
            case PerSeat():
                yield key, {str(luck.choice(SEATS)): 5}


def _some_entry(table: Table, luck: Random) -> list[object]:
    version, draw = table.game.version, luck.random()
    seats = (*table.game.scores, luck.choice(SEATS))
    if table.frozen and draw < 0.6:
        return ["resume"]
    if draw < 0.55:
        works = [x for x in Button if x not in ("stop", "undo") and not table.game.over]
        works = [x for x in works if isinstance(table.game.press(x, table.clock), Move)]
        return [luck.choice(works or [Button.UNDO])]
    if draw < 0.9:
        return [luck.choice((*Button, *map(Button.of, seats)))]
    weights = [0.2 if each.confirm else 1 for each in version.actions]
    (action,) = luck.choices(version.actions, weights)
    match action.name:
        case "go-back" | "wild-presses":
            return [action.name, max(0, table.now - luck.choice(_GAPS) - luck.choice(_GAPS))]
        case "rule":
            rules = [each for each in _some_rules(version, luck) if not isinstance(each[1], dict)]
            return [action.name, *luck.choice(rules)]
        case "player":
            return [action.name, luck.randint(1, 5), luck.choice((0, *seats)), luck.choice((0, 7))]
    values = [luck.choice(seats) for _ in action.seats]
    if action.amount:
        values.append(luck.randint(-4 if action.amount.signed else 1, 6))
    for limits in (action.unlisted or {}).values():
        match limits:
            case Number(least, most):
                values.append(luck.randint(least, min(most, least + 9)))
    return [action.name, *values]


def _some_game(name: str, version: Version, luck: Random) -> dict[str, Any]:
    seats = luck.sample(SEATS, luck.choice(version.sizes))
    players = [[n, luck.choice(seats), luck.choice((0, 5))] for n in (1, 2, 3) if seats]
    golden: dict[str, Any] = {
        "game": name,
        "rules_version": version.number,
        "seats": seats,
        "players": players if version.has_action("player") and luck.random() < 0.4 else [],
        "rules": {key: value for key, value in _some_rules(version, luck) if luck.random() < 0.6},
    }
    try:
        table, presses, entry = record_of({**golden, "presses": "", "until": 0}).start(), [], ""
    except Mistake:  # These rules are not for so many seats.
        return _some_game(name, version, luck)
    for _ in range(luck.randint(30, 130)):
        gap = luck.choice(_GAPS)
        table = table.wait(table.now + gap).table
        if not entry or luck.random() < 0.85:  # otherwise the same again
            what, *values = _some_entry(table, luck)
            entry = " ".join((str(what).removeprefix("seat"), *map(json.dumps, values)))
        presses.append(f"{gap} {entry}")
        (made,) = record_of({**golden, "presses": f"0 {entry}", "until": 0}).entries
        table = table.enter(replace(made, at=table.now)).table
        if table.game.over and luck.random() < 0.3:
            break
    golden |= {"presses": ",".join(presses), "until": table.now + luck.choice(_GAPS)}
    return golden | result(record_of(golden), table.state())


def main(name: str, number: str) -> None:
    version, luck = GAMES[name].versions[int(number) - 1], Random(f"{name} {number}")
    for line in (outline(version), *(_some_game(name, version, luck) for _ in range(_GAMES))):
        print(json.dumps(line, separators=(",", ":")))


if __name__ == "__main__":
    main(*sys.argv[1:])
