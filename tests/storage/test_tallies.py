"""Games, wins and bests are counted by identity."""

import json
import queue
import shutil
from pathlib import Path

from tablebox.box.effects import HighScoresRequest
from tablebox.rules.players import Player
from tablebox.scene.pictures import Album
from tablebox.storage import archive
from tests.rig import rig
from tests.storage.playing import (
    ALIAS_WON,
    ASSIST_WON,
    PATIENCE,
    Box,
    answered,
    record,
    rewrite,
    save,
)


def alias(*words, players=()):
    """Red and Blue take turns with that many words each, and then the game is ended."""
    presses = []
    for number, count in enumerate(words):
        at = 100 * number
        presses += [[at, f"seat{number % 2 + 1}"], *([at + 5 + 2 * n, "yes"] for n in range(count))]
        presses.append([at + 90, "yes"])
    presses.append([100 * len(words), "end-game"])
    return record("alias", [1, 2], presses, rules_version=2, players=[[*x, 0] for x in players])


def tallies(paths):
    return {
        each.who.name if isinstance(each.who, Player) else each.who: (
            sum(each.played.values()),
            sum(each.won.values()),
            each.bests.get("best_turn"),
        )
        for each in archive.history(paths).tallies
    }


def to_beat(paths, game):
    answers = queue.SimpleQueue()
    with Box(paths) as box:
        box.play(game)
        box.ask(HighScoresRequest(box.next_game_id - 1), answers.put)
        return answers.get(timeout=PATIENCE)


def test_a_child_keeps_their_figures_on_any_seat_and_in_any_team(paths, command):
    command("players", "add", "Aino", "Eero", "Otto")
    save(paths, alias(2, 4, 5, players=[(1, 1), (2, 1), (3, 2)]), alias(1, 3, players=[(1, 2)]))
    assert tallies(paths) == {"Aino": (2, 2, 3), "Eero": (1, 1, 5), "Otto": (1, 0, 4), 1: (1, 0, 1)}
    (best,) = archive.history(paths).bests
    assert (best.holder.name, best.feat.size) == ("Eero", 5)
    own = to_beat(paths, alias(9, players=[(3, 2)])).own
    assert (own["best_turn", 0, 3], own["best_turn", 1, 0]) == (4, 1)


def test_the_order_is_by_the_last_game_and_then_by_name_but_never_by_wins(paths, command):
    command("players", "add", "Zoe", "Aino", "Bo")
    save(paths, alias(1, players=[(3, 1), (1, 2)]), alias(1, players=[(1, 1), (2, 2)]))
    assert list(tallies(paths)) == ["Aino", "Zoe", "Bo"]


def test_two_tied_seats_with_one_name_get_one_win(paths, command):
    save(paths, alias(2, 2), names={1: "Tigers", 2: "Tigers"})
    assert list(tallies(paths).values()) == [(1, 1, 2)]
    for _ in ("as a label", "as a player"):
        history = json.loads(command("history", "--json")[1])
        assert list(history["totals"]["alias"]["wins"].values()) == [1]
        assert [(each["played"], each["wins"]) for each in history["players"]] == [(1, 1)]
        command("players", "add", "Tigers")


def test_a_name_given_before_resuming_is_in_the_history(paths, tmp_path):
    with rig(tmp_path) as (box, _):
        box.start("assist", 1, 2, 3).press("1 yes 2")
    with rig(tmp_path, settings='[seats.2]\nname = "Eero"') as (box, _):
        box.start().press("yes stop").choose("End the game").press("yes")
    assert tallies(paths)["Eero"] == (1, 1, None)


def test_a_removed_player_has_no_row_and_their_games_go_to_nobody(paths, command):
    command("players", "add", "Aino")
    save(paths, alias(2, 1, players=[(1, 1)]))
    command("players", "remove", "Aino", "--yes")
    assert tallies(paths) == {2: (1, 0, 1)}
    assert archive.history(paths).bests[0].holder == 1


def test_the_games_of_the_first_release_count(paths, command):
    old = Path(__file__).with_name("formats") / "1"
    paths.state_dir.mkdir()
    shutil.copy(old / "games.db", paths.state_dir)
    then = json.loads((old / "history.json").read_text())
    now = json.loads(command("history", "--json")[1])
    wins = [each["wins"] for each in then["totals"].values()]
    assert sum(each["played"] for each in now["players"]) == sum(
        len(each["seats"]) for each in then["games"]
    )
    for each in now["players"]:
        assert each["wins"] == sum(by_name.get(each["name"], 0) for by_name in wins)
    for name, best in then["records"].items():
        assert max(each["bests"].get(name, 0) for each in now["players"]) == best["size"]


def test_a_best_that_an_old_game_may_hide_is_not_shown_and_must_still_be_beaten(paths):
    save(paths, alias(6, 5))
    # As the upgrade leaves a game of the first release.
    rewrite(paths, "UPDATE bests SET size = 6, is_known = 0 WHERE seat = 2")
    save(paths, alias(1, 2))
    assert tallies(paths) == {1: (2, 1, 6), 2: (2, 1, 2)}
    assert to_beat(paths, alias(0, 3)).own["best_turn", 2, 0] == 6


def test_history_is_two_presses_from_the_lobby_and_a_seat_finds_its_page(paths, tmp_path):
    save(paths, ALIAS_WON, ASSIST_WON)
    with rig(tmp_path) as (box, _):
        assert isinstance(answered(box.start().press("raise yes")).scenes[-1].view.picture, Album)
        red, yellow = (box.press(seat).scenes[-1].view.picture for seat in "13")
    assert [(each.title.id, each.number) for each in (*red.counts, *red.bests)] == [
        ("Games", 2),
        ("Wins", 1),
        ("Best turn", 6),
    ]
    assert [(each.title.id, each.number) for each in yellow.counts] == [("Games", 1)]


def test_a_teams_run_in_a_quiz_is_each_childs_best_and_the_teams_record(paths, command):
    command("players", "add", "Aino", "Eero")
    presses = [[1, "seat1"], [3, "yes"], [5, "seat1"], [7, "yes"]]
    quiz = record("quiz", [1, 2], presses, players=[[1, 1, 0], [2, 1, 0]])
    save(paths, quiz)
    history = archive.history(paths)
    assert [each.bests.get("right_in_a_row") for each in history.tallies] == [2, 2, None]
    assert history.bests[0].holder == 1
    assert to_beat(paths, quiz).own["right_in_a_row", 1, 0] == 2


def test_a_script_can_tell_who_played_and_whether_a_game_with_no_winner_is_over(paths, command):
    command("players", "add", "Aino", "Eero")
    team = [[1, 2, 0], [2, 2, 0]]
    save(paths, *(record("hourglass", [1, 2], x, players=team) for x in ([], [[1, "end-game"]])))
    games = json.loads(command("history", "--json")[1])["games"]
    assert [(each["winners"], each["finished"]) for each in games] == [([], True), ([], False)]
    assert games[0]["players"] == {"2": [1, 2]}


def test_setting_the_time_of_the_hourglass_makes_no_game_but_turning_it_does(paths, tmp_path):
    with rig(tmp_path) as (box, _):
        box.start().choose("Hourglass").press("raise raise no stop").choose("Another game")
        answered(box).choose("Hourglass").press("raise")
        seconds = box.state["seconds_left"]
    assert archive.history(paths).games == ()
    with rig(tmp_path) as (box, _):
        assert box.start().choose("Hourglass").state["seconds_left"] == seconds
        box.press("no yes").wait(300)
        state = box.state
    (game,) = archive.history(paths).games
    assert archive.game(paths, game.id).record.table().state() == state
