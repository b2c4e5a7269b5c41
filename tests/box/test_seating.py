"""Players on seats: joining, teams, who explains, and extra time."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tablebox.box.effects import EntryMade, GameBegun
from tablebox.box.pages.lobby import Lobby
from tablebox.box.state import Open
from tablebox.config.settings import SeatSettings, Settings
from tablebox.presses import CONTROLS, SEATS, Button
from tablebox.rules.players import PlayerAdded, PlayerChanged, PlayerRemoved, Players
from tablebox.storage import records
from tools.family import Family

CHILDREN = ("Aino", "Eero", "Lumi", "Onni", "Vilho")


def family_of(names=CHILDREN, settings=None, seats=SEATS, **last_seated):
    family, players = Family(settings, seats), Players(last_seated=last_seated)
    for name in names:
        players = players.after(PlayerAdded(players.new(name)))
    family.box.handle(players)
    return family


def change(family, name, field, value):
    state = family.inner
    family.box.handle(
        state.players.after(PlayerChanged(state.players.named(name).id, field, value))
    )


def teams(family):
    """What the screen shows before a game."""
    picture = family.view.picture
    return {seat: picture.names(seat) for seat in picture.joined}


def explainer(family):
    return family.say(family.view.picture.explainer).removesuffix(" explains.")


def play_turn(family):
    """Returns who explained, and for how long."""
    turn = explainer(family), family.state["seconds_left"]
    family.press(str(family.state["turn"])).wait(200).press("yes")
    return turn


def alias(family, colours="1 2 1 2 1"):
    return family.choose("Junior Alias").press(f"stop {colours} yes yes")


@pytest.mark.parametrize("names", [(), CHILDREN], ids=len)
def test_playing_by_colour_takes_the_same_presses_with_or_without_players(names):
    family = family_of(names, alias={1: (1,), 2: (2,)}).press("yes 1 2 yes")
    assert (family.prompt, family.inner.live.lineup.members) == ("Red, your turn!", ())


def test_a_family_that_has_named_nobody_is_offered_no_players():
    family = Family().choose("Junior Alias")
    labels = [family.say(each.label) for each in family.view.offers]
    assert labels == ["Play", "Gentle", "Way to play", "Rules", "Back"]
    assert "Players" not in family.press("1 2 yes stop").choose("Come and go").rows


def test_with_players_the_presets_are_among_the_rules():
    family = family_of().choose("Junior Alias").press("raise")
    family.choose("How shall we play?", "Gentle").press("no 1 2 yes")
    assert family.state["seconds_left"] == 90


def test_each_child_presses_a_colour_in_turn():
    family = family_of().choose("Junior Alias").press("stop")
    assert family.prompt == "Aino, press your colour!"
    family.press("2 2 4", pause=0.2).press("stop 4 yes")
    assert teams(family) == {2: "Aino, Eero", 4: "Lumi, Vilho"}
    assert family.inner.players.named("Onni").is_away
    assert (family.press("yes").state["turn"], explainer(family)) == (2, "Aino")


def test_in_assist_a_seat_has_one_player_and_their_name():
    family = family_of().choose("Assist").press("stop 1 2 2 3 no")
    assert teams(family) == {1: "Aino", 2: "Lumi", 3: "Onni"}
    assert family.press("yes").box.scene().names == {1: "Aino", 2: "Lumi", 3: "Onni"}


def test_a_seat_leaves_with_its_last_player_and_undo_brings_both_back():
    family = family_of().choose("Junior Alias").press("stop 1 2 raise stop")
    assert family.press("undo no").inner.players.named("Eero").is_away is False
    assert teams(family) == {1: "Aino", 2: "Eero"}
    assert teams(family.press("stop 3 no")) == {2: "Eero", 3: "Aino"}


def test_a_colour_that_is_pressed_again_brings_its_players_back_last_in_order():
    family = family_of().choose("Assist").press("stop 3 1 2 no")
    assert (family.prompt, list(teams(family))) == ("Shall we play?", [1, 2, 3])
    assert teams(family.press("1")) == {2: "Lumi", 3: "Aino"}
    assert list(teams(family.press("1")).values()) == ["Lumi", "Aino", "Eero"]


def test_a_seventh_team_is_refused():
    family = family_of(list("ABCDEFG")).choose("Junior Alias").press("stop 1 2 3 4 5 6 7")
    assert (family.toast, len(teams(family.press("no")))) == ("There is room for only 6", 6)


def test_a_place_can_be_chosen_without_the_seat_buttons():
    family = family_of().choose("Junior Alias").press("stop").choose("Lumi", "Green", "Aino")
    assert teams(family.choose("Away", "Done")) == {4: "Lumi"}


def test_same_as_last_time_is_one_press_and_leaves_out_who_is_away_or_removed():
    family = family_of(seats=SEATS[:6], alias={3: (1, 2), 1: (3,), 5: (), 2: (4, 9), 8: (5,)})
    change(family, "Lumi", "is_away", True)
    family.choose("Junior Alias").press("yes")
    assert teams(family) == {3: "Aino, Eero", 5: "", 2: "Onni"}
    assert family.press("no").choose("Assist").press("yes").toast == "At least 3 must join"


@pytest.mark.parametrize("seats", [(1, 2), SEATS], ids=len)
def test_make_teams_splits_any_number_evenly(seats):
    for count in range(2, 37):
        family = family_of([f"Child {number}" for number in range(count + 1)], seats=seats)
        family.choose("Junior Alias").press("stop raise raise raise raise stop")
        family.choose("Make teams").press("yes yes")
        lineup = family.inner.live.lineup
        sizes = Counter(each.seat for each in lineup.members)
        here = {each.id for each in family.inner.players if not each.is_away}
        assert sorted(each.player for each in lineup.members) == sorted(here) and len(here) == count
        assert max(sizes.values()) - min(sizes.values()) <= 1
        assert set(sizes) == set(family.inner.live.table.game.roster.playing) <= set(seats)


def test_make_teams_says_when_there_are_too_many():
    family = family_of([f"Child {number}" for number in range(37)]).choose("Junior Alias")
    assert family.press("stop raise yes").toast == "Teams take 36 at most. Mark the others away."


def test_teams_keep_the_colours_that_joined_and_part_the_youngest():
    family = family_of()
    for name in ("Aino", "Eero"):
        change(family, name, "extra_seconds", 10)
    family.choose("Junior Alias").press("5 3 stop raise yes")
    seen = set()
    for _ in range(12):
        made = teams(family.press("skip"))
        seen.add(tuple(made.values()))
        assert list(made) == [5, 3]
        assert not any("Aino, Eero" in team for team in made.values())
    assert len(seen) > 3
    assert list(teams(family.press("raise"))) == [5, 3, 1]


def test_explainers_take_turns_and_a_rematch_goes_on_from_there():
    family = alias(family_of(settings=Settings(rules={"alias": {"rounds": 2}})))
    first = [play_turn(family)[0] for _ in range(4)]
    family.wait(10).press("yes")
    second = [play_turn(family)[0] for _ in range(4)]
    assert (first, second) == (["Aino", "Eero", "Lumi", "Onni"], ["Eero", "Vilho", "Onni", "Aino"])


def test_undo_gives_the_turn_back_to_its_explainer():
    family = alias(family_of(), "1 1 stop stop stop")
    assert play_turn(family)[0] == "Aino"
    family.press("undo yes yes")
    assert [play_turn(family)[0] for _ in range(2)] == ["Eero", "Aino"]


def test_extra_time_is_the_childs_and_replays_from_the_record(tmp_path):
    family = family_of(settings=Settings(rules={"alias": {"extra_seconds": {1: 5}}}))
    change(family, "Lumi", "extra_seconds", 20)
    turns = [play_turn(family) for family in [alias(family)] * 3]
    assert turns == [("Aino", 65), ("Eero", 60), ("Lumi", 85)]
    family.press("stop").choose("Other things", "Settings", "Players", "Onni").set(
        "Extra time", "10 s"
    )
    family.press("no no no no no")
    assert (explainer(family), family.state["seconds_left"]) == ("Onni", 70)

    family.press("2").wait(68)
    table, entries = family.inner.live.table, family.of_kind(EntryMade)
    record = family.of_kind(GameBegun)[0].record
    record = replace(record, entries=tuple(each.entry for each in entries), until=table.now)
    (tmp_path / "game.toml").write_text(records.write(record))
    assert records.read(tmp_path / "game.toml").table().state() == table.state()
    assert table.state()["seconds_left"] == 5


def test_a_child_comes_and_goes_in_a_game_but_not_while_explaining():
    family = (
        alias(family_of(), "1 2 1 2 stop")
        .press("1")
        .wait(5)
        .press("stop")
        .choose("Come and go", "Players")
    )
    assert family.press("stop").toast == "Wait for the turn to end"
    family.go_to("Eero").press("stop").go_to("Vilho").press("2 no no no").wait(200).press("yes")
    turns = [play_turn(family)[0] for _ in range(5)]
    assert turns == ["Vilho", "Lumi", "Onni", "Aino", "Vilho"]


def test_a_removed_player_leaves_the_game_in_play():
    family = (
        alias(family_of())
        .press("stop")
        .choose("Other things", "Settings", "Players", "Aino", "Remove")
    )
    family.press("stop skip raise skip yes no no no no")
    assert (family.of_kind(PlayerRemoved), explainer(family)) == ([PlayerRemoved(1)], "Lumi")


def test_what_a_toddler_does_to_the_players_is_put_back():
    family = family_of().choose("Settings", "Players", "Aino").go_to("Away").wait(2)
    family.press("yes", pause=0.1)
    assert family.inner.players.named("Aino").is_away
    family.press("1 stop 2 undo 3 skip 4 stop 5 6 7", pause=0.1).press("yes", pause=3)
    assert not family.inner.players.named("Aino").is_away


FILE = Settings(
    seats={
        1: SeatSettings("Foxes", ("Aino", "eero")),
        2: SeatSettings("Lumi"),
        3: SeatSettings("Owls", ("Onni",)),
    }
)


def test_the_files_members_are_seated_as_their_seat_joins():
    family = family_of(settings=FILE).choose("Junior Alias").press("1 2 3")
    assert teams(family) == {1: "Aino, Eero", 2: "", 3: "Onni"}
    assert family.press("yes").box.scene().names == {1: "Foxes", 2: "Lumi", 3: "Owls"}
    turns = [play_turn(family)[0] for _ in range(6)]
    assert turns == ["Aino", "Choose who", "Onni", "Eero", "Someone new", "Onni"]


def test_a_name_in_the_file_gives_way_to_the_player_on_that_seat():
    family = family_of(settings=FILE).choose("Assist").press("2")
    assert teams(family) == {2: "Lumi"}
    family.press("stop").go_to("Lumi").press("3 no 2 1 yes")
    assert family.box.scene().names == {1: "Foxes", 3: "Lumi"}
    family.do(Open(Lobby()))
    assert family.choose("Assist").press("no").box.scene().names[2] == "Lumi"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_random_presses_among_commands_break_no_page_and_no_lineup(seed):
    dice = random.Random(seed)
    family = family_of(settings=FILE, seats=SEATS[: dice.randint(3, 8)], alias={1: (1,), 2: (2,)})
    ways_in = (
        "yes stop",
        "skip yes stop",
        "yes yes yes stop",
        "yes stop raise yes",
        "skip skip skip yes stop",
    )
    for step in range(600):
        if step % 30 == 0:
            family.do(Open(Lobby()))
            family.press(dice.choice(ways_in))
        state = family.inner
        if step % 70 == 69 and state.players:
            removed = PlayerRemoved(dice.choice(list(state.players.by_id)))
            added = PlayerAdded(state.players.new(f"Child {step}"))
            family.box.handle(state.players.after(removed).after(added))
        family.press(dice.choice([*Button, *CONTROLS, Button.YES]), dice.choice((0.3, 1.5)))
        family.view.picture.lines()
        state = family.inner
        if state.live:
            members = state.live.lineup.members
            assert len({each.player for each in members}) == len(members)
            assert {each.seat for each in members} <= set(state.live.table.game.scores)
            assert state.live.kind.has_teams or len({x.seat for x in members}) == len(members)


def test_undo_takes_back_one_change_at_a_time_and_names_it():
    family = family_of().choose("Settings").set("Volume", "Loud").choose("Players", "Aino", "Away")
    assert family.press("no no undo").toast == "Taken back: Aino"
    assert (family.inner.players.named("Aino").is_away, family.inner.chosen.volume) == (
        False,
        "loud",
    )
    assert family.press("no no undo").toast == "Taken back: Volume"


def test_undo_does_not_reach_back_from_another_page():
    family = family_of().choose("Settings").set("Volume", "Loud").press("no").choose("Quiz")
    assert (family.press("undo").prompt, family.inner.chosen.volume) == (
        "Press your colour!",
        "loud",
    )
