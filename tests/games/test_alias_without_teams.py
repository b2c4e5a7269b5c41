"""Each for themselves: one explains to everyone, and the guesser moves too."""

from functools import partial

import pytest

from tablebox.box.effects import SettingChosen
from tablebox.box.pages.joining import Joining
from tablebox.errors import BadInput
from tablebox.presses import SEATS
from tablebox.storage import records
from tests.script import play, record
from tools.family import Family

each = partial(play, "alias", seats=(1, 2, 3), teams=False)


@pytest.mark.parametrize(
    ("marks", "positions"),
    [
        ("10 2, 15 3, 20 2", [3, 2, 1]),
        ("10 3, 10.999 2", [1, 0, 1]),
        ("10 3, 11 2", [2, 1, 1]),
        ("10 2, 15 3, 20 skip, 25 no, 30 2", [1, 2, 1]),
        ("10 yes, 15 1", [0, 0, 0]),
        ("10 yes, 10.3 2", [1, 1, 0]),
        ("10 2, 12 undo, 14 3", [1, 0, 1]),
        ("64 3, 64.3 2", [1, 0, 1]),
        ("66 3", [0, 0, 0]),
        ("10 2, 70 raise", [2, 1, 0]),
    ],
)
def test_both_move_and_slips_cost_the_explainer_alone(marks, positions):
    game = each(f"0 1, {marks}, 80 yes")
    assert (game.positions, game.turn) == (positions, 2)


def test_nobody_moves_before_the_count_and_there_is_no_last_word():
    game = each("0 1, 10 2", until=63, last_word="all")
    assert (game.phase, game.positions) == ("count", [0, 0, 0])


def test_a_guesser_can_win():
    assert each("0 1, 10 2, 12 2, 14 2, 16 2, 18 2, 20 skip, 80 yes", finish=5).winners == [2]


def test_a_guesser_has_a_medal_for_their_words():
    family = Family().begin("alias", 1, 2, 3, teams=False).press("1").wait(3).press("2 2").wait(60)
    medals = family.press("yes stop").choose("End the game").press("skip yes").view.picture.medals
    assert {seat: family.say(each.words) for seat, each in medals.items()} == {
        1: "Best turn: 2",
        2: "Words guessed: 2",
    }


def test_the_way_cannot_change_in_a_game():
    assert each('0 rule "teams" true, 1 1, 10 2, 80 yes').positions == [1, 1, 0]
    family = Family().begin("alias", 1, 2).press("stop").choose("Other things", "Rules")
    assert "In teams" not in family.rows


@pytest.mark.parametrize(
    ("teams", "count", "fits"), [(False, 2, False), (False, 8, True), (True, 7, False)]
)
def test_a_record_takes_the_seats_of_its_way(tmp_path, teams, count, fits):
    file = tmp_path / "game.toml"
    file.write_text(records.write(record("alias", "", SEATS[:count], teams=teams)))
    if fits:
        assert records.read(file).seats == SEATS
    else:
        with pytest.raises(BadInput, match=f"`seats` has {count}"):
            records.read(file)


def way(family):
    ways = family.view.picture.ways
    return family.say(ways.ways[ways.chosen].label)


def test_joining_shows_the_way_that_would_start_and_remembers_it():
    family = Family().choose("Junior Alias")
    ways = [way(family.press(button)) for button in ("1", "2", "skip")]
    assert ways == ["Together", "In teams", "Each for themselves"]
    assert family.of_kind(SettingChosen) == [SettingChosen("alias.teams", False)]
    assert family.press("yes").toast == "At least 3 must join"
    assert family.press("3 4 5 6 7 skip yes").toast == "There is room for only 6"
    assert way(family.press("skip no yes")) == "Each for themselves"


def test_a_rematch_that_no_longer_fits_its_way_goes_to_joining():
    family = Family().begin("alias", 1, 2).press("stop").choose("End the game").press("yes")
    family.use(family.inner.chosen.with_value("alias.teams", False)).wait(5).press("yes")
    assert isinstance(family.inner.page, Joining)
    assert family.press("3 yes").state["positions"] == {"2": 0, "1": 0, "3": 0}
