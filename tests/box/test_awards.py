"""Everyone gets a medal, and no medal says what is not so.

The facts are kept here in a ledger of their own, from what each entry was seen to do, and are taken
back with undo. So they do not come from the moves that the medals are made from.
"""

import random
from collections import Counter
from dataclasses import replace

import pytest

from tablebox.box.pages.game_over import PART, GameOver
from tablebox.box.state import Replace, Show
from tablebox.games.catalogue import GAMES
from tablebox.presses import SEATS, Action, Button, Press
from tablebox.rules.game import Refusal
from tablebox.rules.players import Player, Players
from tablebox.rules.record import GameRecord
from tablebox.rules.roster import Lineup, Member
from tablebox.scene.animals import Animal
from tablebox.scene.ending import Award
from tests.script import record
from tools.children.trials import Reached
from tools.family import Family

PLAYERS = Players({each: Player(each, f"Child {each}", Animal.FOX) for each in range(1, 25)})
RULES = {"alias": {"turn_seconds": 8, "finish": 12}, "assist": {"neurons": 6, "turns": True}}


def facts_of(before, after):
    """What one move did, as (what, seat, explainer, size), judging by the two states alone."""
    was, now = before.state(0), after.state(0)

    def fact(what, seat, size=1):
        return what, seat, before.roster.lineup.explainer(seat), size

    gained = {seat: after.scores[seat] - score for seat, score in before.scores.items()}
    if "positions" in was:
        team = was["turn"]
        for mark in ("guessed", "skipped", "mistakes"):
            if now[mark] > was[mark]:
                yield fact(mark, team)
        if after.turns_played != before.turns_played:
            yield fact("turn", team, before.steps)
            yield fact("words", team, was["guessed"])
        if now["buzzed"] and not was["buzzed"]:
            yield fact("buzz", now["buzzed"])
        if was["buzzed"] and gained[was["buzzed"]]:
            yield fact("last word", was["buzzed"])
        return
    if now["words"] > was["words"]:
        yield fact("pot", now["dealer"], was["pot"])
        if was["phase"] != "unmatched":
            yield fact("guess", now["dealer"])
        elif any(before.why_not_equal(seat) is None for seat in before.roster.playing):
            yield fact("bluff", now["dealer"], was["amount"])
    elif was["phase"] == "raising" and now["pot"] > was["pot"]:
        yield fact("raise", was["raiser"], now["pot"] - was["pot"])
    elif now["pot"] > was["pot"]:
        yield fact("equal", min(gained, key=gained.get))


def seeded_game(name, seed):
    """Plays up to 120 entries, with undo, leaving and joining, and then ends the game."""
    luck, kind = random.Random(seed), GAMES[name]
    seats = tuple(luck.sample(SEATS, luck.choice(kind.newest.sizes)))
    ids = iter(PLAYERS.by_id)
    sizes = (0, 1, 2, 3) if name == "alias" else (0, 1)
    lineup = Lineup(tuple(Member(next(ids), s) for s in seats for _ in range(luck.choice(sizes))))
    table = GameRecord(kind, kind.newest, seats, kind.rules(**RULES[name]), lineup=lineup).start()
    ledger = []
    for _ in range(luck.choice((0, 3, 10, 40, 120))):
        table = table.wait(table.now + 1600).table
        game, roll = table.game, luck.random()
        buttons = [each for each in Button if each not in (Button.STOP, Button.UNDO)]
        works = [each for each in buttons if not isinstance(game.press(each, table.clock), Refusal)]
        if game.over:
            break
        if roll < 0.04:
            entry = Action(luck.choice(("leave", "join")), table.now, (luck.choice(SEATS),))
        else:
            entry = Press(Button.UNDO if roll < 0.12 else luck.choice(works or buttons), table.now)
        outcome = table.enter(entry)
        if outcome.taken_back:
            ledger.pop()
        elif outcome.table.past is not table.past:
            facts = list(facts_of(game, outcome.table.game)) if isinstance(entry, Press) else []
            if name == "assist" and isinstance(entry, Press):
                if entry.button is Button.SKIP and outcome.table.game.turn != game.turn:
                    facts.append(("question", game.turn, None, 1))
                if entry.button is Button.NO and game.phase in ("turn", "answering"):
                    facts.append(("wrong", game.answering or game.turn, None, 1))
            ledger.append((facts, dict(outcome.table.game.scores), game.roster.playing))
        table = outcome.table
    return table.enter(Action("end-game", table.now)).table, ledger


def is_true(medal, seat, child, table, ledger):
    everyones = [fact for facts, *_ in ledger for fact in facts]
    own = [fact for fact in everyones if (fact[2] == child if child else fact[1] == seat)]

    def sizes(what, facts=own):
        return [size for name, _, _, size in facts if name == what]

    def is_best(what):
        return 0 < medal.number == max(sizes(what), default=0) == max(sizes(what, everyones))

    def has_led():
        ends = [*((scores, playing) for _, scores, playing in ledger)]
        ends.append((table.game.scores, table.game.roster.playing))
        return any(
            all(scores.get(seat, 0) > scores[other] for other in playing if other != seat)
            for scores, playing in ends
        )

    last_words = Counter(who for what, who, *_ in everyones if what == "last word")
    return {
        "Best turn": lambda: is_best("turn"),
        "Most last words": lambda: 0 < medal.number == last_words[seat] == max(last_words.values()),
        "No skips": lambda: sizes("turn") and not sizes("skipped"),
        "No mistakes": lambda: sizes("turn") and not sizes("mistakes"),
        "Words explained": lambda: 0 < medal.number <= sum(sizes("words")),
        "Quick on the button": lambda: sizes("buzz"),
        "Boldest bluff": lambda: is_best("bluff"),
        "Biggest pot": lambda: is_best("pot"),
        "Biggest raise": lambda: is_best("raise"),
        "Words guessed": lambda: 0 < medal.number == len(sizes("guess")),
        "Questions asked": lambda: 0 < medal.number == len(sizes("question")),
        "Dared to equal": lambda: sizes("equal"),
        "Dared to guess": lambda: sizes("wrong"),
        "Led the race": has_led,
    }[medal.title.id]()


def whole_show(kind, table):
    game = table.game
    record = Reached(kind, game.version, game.roster.order, game.rules, reached=table)
    family, features = Family().tell(PLAYERS).do(Show(record)), []
    page = GameOver.of(family.inner.live, family.now)
    family.do(Replace(page)).wait((page.party_at - family.now) / 1000)
    family.wait(30)
    for seat in family.view.picture.medals:
        family.press(str(seat))
        while family.inner.page.due:
            features.append(family.view.picture.feature)
            family.wait(PART / 1000)
    awards = [each for each in features if isinstance(each, Award)]
    return family.view.picture.medals, awards


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_every_medal_is_true(name):
    kind, titles = GAMES[name], set()
    for seed in range(200):
        table, ledger = seeded_game(name, seed)
        medals, awards = whole_show(kind, table)
        lineup = table.game.roster.lineup
        assert medals.keys() == {each.seat for each in awards}, seed
        for seat, medal in medals.items():
            assert is_true(medal, seat, None, table, ledger), (seed, seat, medal)
        names = {each.name: each for each in awards}
        for member in (each for each in lineup.members if f"Child {each.player}" in names):
            medal = names[f"Child {member.player}"].medal
            child = member.player if len(lineup.on(member.seat)) > 1 else None
            assert is_true(medal, member.seat, child, table, ledger), (seed, member, medal)
        titles |= {each.medal.title.id for each in awards}
    without_teams = {"Words guessed"} if name == "alias" else set()
    assert titles >= {prize.title.id for prize in kind.prizes} - without_teams


def medals_of(game, script, seats, **rules):
    medals, _ = whole_show(GAMES[game], record(game, script, seats, **rules).table())
    return {seat: (medal.title.id, medal.number) for seat, medal in medals.items()}


def test_no_medal_only_fills_a_gap():
    assert medals_of("alias", "0 leave 3, 1 end-game", (1, 2, 3)) == {}


def test_a_team_that_only_went_backwards_has_none():
    script = "0 1, 5 yes, 7 yes, 80 2, 85 skip, 88 no, 200 yes, 201 end-game"
    assert medals_of("alias", script, (1, 2)) == {1: ("Best turn", 2)}


def test_a_step_taken_off_at_the_count_may_be_a_skip_or_a_word_too_many():
    script = "0 1, 5 yes, 7 yes, 80 2, 85 yes, 200 no, 202 yes, 203 end-game"
    assert 2 not in medals_of("alias", script, (1, 2))


def test_teams_that_did_alike_get_different_medals():
    script = "0 1, 5 yes, 80 2, 85 yes, 160 3, 165 yes, 260 yes, 261 end-game"
    assert len(set(medals_of("alias", script, (1, 2, 3)).values())) == 3


def test_a_raise_that_nobody_could_pay_is_no_bluff():
    raised = "0 give 3 2 1, 1 1, 3 raise, 5 2, {} 10 yes, {} 14 yes, 15 end-game"
    bluff = medals_of("assist", raised.format("", "12 skip,"), (1, 2, 3), neurons=3)
    bought = medals_of("assist", raised.format("7 raise,", ""), (1, 2, 3), neurons=3)
    assert (bluff[2], bought[2]) == (("Boldest bluff", 1), ("Biggest pot", 4))


def test_each_child_of_a_team_has_a_medal_from_their_own_turns():
    script = "0 1, 5 yes, 7 yes, 9 yes, 11 skip, 80 1, 85 yes, 200 yes, 201 end-game"
    lineup = Lineup((Member(1, 1), Member(2, 1), Member(3, 1)))
    table = replace(record("alias", script, (1,)), lineup=lineup).table()
    titles = [each.medal.title.id for each in whole_show(GAMES["alias"], table)[1]]
    assert titles == ["Best turn", "Best turn", "No skips"]
