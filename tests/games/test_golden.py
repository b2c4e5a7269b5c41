"""A released version of the rules never changes.

Each file in `golden/` holds games as a release played them. Never make one again.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from tablebox.games.catalogue import GAMES
from tools import golden

FILES = sorted(Path(__file__).with_name("golden").glob("*.jsonl"))


def read(path):
    outline, *games = map(json.loads, path.read_text().splitlines())
    return outline, games


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_released_version_keeps_its_seats_defaults_limits_and_actions(path):
    outline, games = read(path)
    assert golden.outline(golden.record_of(games[0]).version) == outline


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_golden_game_ends_as_it_did_and_by_the_same_way(path):
    games = read(path)[1]
    assert len(games) >= 120
    for number, game in enumerate(games):
        expected = {key: game[key] for key in ("state", "feats", "trace")}
        assert golden.result(golden.record_of(game), game["state"]) == expected, number


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_record_file_keeps_only_the_moments_that_it_goes_back_to(path):
    for game in read(path)[1][:60]:
        record = golden.record_of(game)
        table = replace(record, is_closed=True).table()
        assert table.state() == record.table().state()
        times_back = sum(getattr(each, "name", "") == "go-back" for each in record.entries)
        assert len(list(table.outcomes())) <= 2 + times_back


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_newest_rules_can_be_recorded_with_every_action(name, capsys):
    newest = GAMES[name].newest
    golden.main(name, str(newest.number))
    outline, *games = map(json.loads, capsys.readouterr().out.splitlines())
    entries = (entry for game in games for entry in golden.record_of(game).entries)
    assert {getattr(entry, "name", None) for entry in entries} == {None, *outline["actions"]}
