"""Children who press everything, at any time. The examples are the same in every run."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given

from tablebox.box import wild
from tablebox.box.effects import EntryMade, GameBegun, GameResumed
from tablebox.games.catalogue import GAMES, SETTING_KEYS
from tablebox.presses import CONTROLS, SEATS, Action, Button, Press
from tablebox.rules.game import Reason
from tablebox.rules.record import log
from tablebox.show.language import Language
from tests.mashing import GAPS, enter, luck, mash, played_on, seeded, some_game
from tools.family import Family

games = pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)


@games
@seeded
@given(luck)
def test_only_those_who_play_are_up_or_lead_and_everyone_has_a_score(kind, rng):
    for table in mash(some_game(kind, rng), rng):
        roster = table.game.roster
        assert tuple(table.game.scores) == roster.order
        assert len(roster.playing) in kind.newest.sizes_under(table.game.rules)
        assert {table.state().get("turn"), *table.game.leaders} <= {None, *roster.playing}


@games
@seeded
@given(luck)
def test_undo_reaches_the_start(kind, rng):
    record = some_game(kind, rng)
    *_, table = mash(record, rng)
    table = enter(table, Press(Button.STOP, table.now))
    for _ in range(250):
        table = enter(table, Press(Button.UNDO, table.now))
        if table.asking:
            table = enter(table, Press(Button.YES, table.now + 1000))
    assert table.game == record.start().wait(table.clock).table.game


@games
@seeded
@given(luck)
def test_from_any_state_the_buttons_lead_on_and_a_game_with_seats_can_be_ended(kind, rng):
    *_, table = mash(some_game(kind, rng), rng, rng.randrange(1, 120))
    later = played_on(table, 100)
    assert table.game.over or later.past
    assert enter(later, Action("end-game", later.now)).game.over == bool(later.game.scores)


@pytest.mark.slow
@games
@seeded
@given(luck)
def test_the_whole_box_survives_and_its_journal_replays_to_the_same_game(kind, rng):
    family = Family()
    record = some_game(kind, rng)
    family.begin(kind.name, *record.seats, **vars(record.rules))
    say = Language("en", {}).say
    for _ in range(300):
        family.press(rng.choice((*Button, *CONTROLS[:4] * 3, "skip")), rng.choice(GAPS) / 1000)
        scene = family.box.scene()
        view = scene.view
        for words in filter(
            None, (view.prompt, scene.toast, *view.instructions, *view.picture.lines())
        ):
            assert "{" not in say(words)
        assert len(family.inner.pages) > 1 or not family.inner.frozen

    games = {}
    for effect in family.effects:
        match effect:
            case GameBegun(record):
                games[record.id] = record
            case EntryMade(game_id, entry):
                games[game_id] = replace(games[game_id], entries=(*games[game_id].entries, entry))
            case GameResumed(game_id):
                games[game_id] = games.pop(game_id)
    table = family.inner.live.table
    journal = replace([*games.values()][-1], until=table.now)
    assert journal.table().state() == table.state()
    assert all(say(line.what) for line in log(journal))


@pytest.mark.slow
@games
@seeded
@given(luck)
def test_every_button_in_the_bottom_row_works_and_every_refusal_has_a_hint(kind, rng):
    family = Family()
    record = some_game(kind, rng)
    family.begin(kind.name, *record.seats, **vars(record.rules))
    for _ in range(120):
        family.wait(rng.choice(GAPS[6:]) / 1000)
        before = family.inner.live.table
        if before.game.over:
            break
        button = rng.choice((*map(Button.of, SEATS), *CONTROLS[:4] * 3))
        offered = button in family.on_offer
        has_had_its_hint = wild.is_being_tapped(family.inner.recent, button, family.now)
        family.press(button, 0)
        acted = family.inner.live.table.game != before.game
        assert acted or family.toast or has_had_its_hint
        assert acted or not offered or family.toast == "Counted once"


@games
@seeded
@given(luck)
def test_a_toddler_who_hits_every_button_costs_no_score_and_no_rule(kind, rng):
    family = Family().begin(kind.name, *SEATS[:3])
    for _ in range(rng.randrange(12)):
        family.press(rng.choice(sorted(family.on_offer) or [""]), 0).wait(2)
    live, chosen = family.inner.live, SETTING_KEYS.values_of(family.inner.chosen)
    scores, seats = live.table.game.scores, [*map(Button.of, SEATS)]
    hits = (rng.choice((seats, CONTROLS)[index % 2]) for index in range(40))
    family.press(" ".join(hits), 0.15)
    assert family.wait(2).prompt == "Put it back as it was?"
    after = family.press("yes").inner.live
    assert (after.id, after.table.game.scores) == (live.id, scores)
    assert SETTING_KEYS.values_of(family.inner.chosen) == chosen


@games
def test_no_press_changes_a_game_that_is_over(kind):
    table = some_game(kind, Random(1)).table()
    table = table._replace(game=table.game.ended())
    for button in set(Button) - {Button.STOP, Button.UNDO}:
        outcome = table.enter(Press(button, 0))
        why = Reason.NOT_PLAYING if table.is_spare(button) else Reason.NOT_NOW
        assert (outcome.table.game, outcome.refusal.why) == (table.game, why)
