"""From one state to the next: follows the pages' commands, and collects the effects."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import dropwhile

from tablebox.box.effects import (
    READ_HISTORY,
    Effect,
    GameBegun,
    GameResumed,
    GamesDeleted,
    HighScoresRequest,
    HistoryRequest,
    LogRequest,
    SeatsLabelled,
    SetAsideSeen,
    SettingChosen,
    UnfinishedRequest,
)
from tablebox.box.live_game import LONG_AGO, LiveGame
from tablebox.box.pages import notices
from tablebox.box.pages.game_over import GameOver
from tablebox.box.pages.in_play import InPlay, TakeItBack
from tablebox.box.pages.little_hands import LittleHands
from tablebox.box.pages.lobby import Lobby
from tablebox.box.pages.new_game import CarryOn
from tablebox.box.pages.stop_menu import StopMenu
from tablebox.box.state import (
    Begin,
    Change,
    Close,
    Command,
    GiveUp,
    Later,
    OfferBack,
    Open,
    Page,
    Perform,
    Refuse,
    Replace,
    Restore,
    Resume,
    Say,
    Show,
    State,
    Then,
    Toast,
    ToGame,
    Undoable,
)
from tablebox.config.setting import SettingValue, rule_at
from tablebox.presses import Action, Button, Control, Entry, Millis, Press
from tablebox.rules import seating, words
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event, Reason
from tablebox.rules.offers import TRY_DIGITS, what_to_press
from tablebox.rules.players import PlayerAdded, PlayerChanged, PlayerRemoved
from tablebox.rules.record import GameRecord, Standing
from tablebox.rules.table import Outcome
from tablebox.scene import remote
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text

TOAST: Millis = 2500
_GAMES_HELD = 6  # more than a toddler can begin before the box notices
# Not the name, since spelling one quickly looks just like a toddler's presses.
_PLAYERS_DETAILS = ("picture", "extra_seconds", "is_away")


def players_details(before: State, now: State) -> Iterator[PlayerChanged]:
    """The changes that would give the players the details that they had."""
    for old in before.players if before.players is not now.players else ():
        new = now.players.get(old.id) or old
        for field in _PLAYERS_DETAILS:
            if getattr(old, field) != getattr(new, field):
                yield PlayerChanged(old.id, field, getattr(old, field))


def _menus(state: State) -> list[Page]:
    """The pages over the bottom one, less undo's question, which only the table can call for."""
    return [page for page in state.pages[1:] if not isinstance(page, TakeItBack)]


class Transition:
    """Lives for one event. Only `state` is kept afterwards."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.effects: list[Effect] = []
        self.outcome: Outcome | None = None  # of the press, if it went to the game
        self.is_refused = False  # by a page
        self.is_undoable = False
        self.has_changed_game = False

    def follow(self, commands: Iterable[Command]) -> None:
        for command in commands:
            self._follow(command)
        # The news waits for the lobby, where it interrupts no game.
        if (aside := self.state.set_aside) and self.state.page.is_between_games:
            self._follow(Open(notices.store_set_aside(aside)))

    def quietly(self, *commands: Command) -> None:
        count = len(self.effects)
        self.follow(commands)
        self.silence(count)

    def silence(self, start: int) -> None:
        """Drops the sounds among the effects from that index on."""
        self.effects[start:] = (x for x in self.effects[start:] if not isinstance(x, Sound))

    def say(self, hint: Text, lasts: Millis = TOAST) -> None:
        self.state = self.state._replace(toast=Toast(hint, self.state.now + lasts))

    def _follow(self, command: Command) -> None:
        state = self.state
        match command:
            case ToGame(control, quietly=False):
                self._play(self._entry_of(control))
            case ToGame(control):
                self._enter(self._entry_of(control), is_heard=False)
            case Open(page):
                self._stack(*state.pages, page)
                self.follow(page.greeting(self.state))
            case Replace(page):
                self._stack(*state.pages[:-1], page)
            case Close():
                self._stack(*state.pages[:-1])
                self._carry_on()
            case Later(make):
                self.follow(make(state))
            case Say(hint):
                self.say(hint)
            case Refuse(hint):
                self.is_refused = True
                if hint:
                    self.say(hint)
                    self.effects.append(Sound(Cue.HINT))
            case Change(key, value):
                self._choose(key, value)
            case Undoable():
                self.is_undoable = True
            case Restore(earlier):
                self._restore(earlier)
            case Begin():
                self._begin(command)
            case Show(record):
                self._put_in_play(self._held(record))
            case Resume(record):
                self.effects.append(GameResumed(record.id))
                self._resume(self._held(record))
            case OfferBack():
                self._put_in_play(state.held[-1])
                self.interrupt()
                self.effects.append(HighScoresRequest(self._live.id))
                self._stack(self.state.pages[0])
                self._follow(Open(CarryOn.of(self._live, self.state, Lobby())))
            case GiveUp():
                self.state = state._replace(is_playing=False, pages=(), earlier=None, recent=())
                self.follow((Open(Lobby()), Open(notices.game_broke())))
            case Perform():
                self._perform(command)
            case _:
                self._pass_on(command)

    def _pass_on(self, effect: Effect) -> None:
        state = self.state
        match effect:
            case PlayerAdded() | PlayerChanged():
                self.state = state._replace(players=state.players.after(effect))
            case PlayerRemoved():
                players = state.players.after(effect)
                self.state = state._replace(players=players, earlier=None, recent=())
            case HistoryRequest():
                self.state = state._replace(history=None)
            case UnfinishedRequest():
                self.state = state._replace(unfinished={})
            case LogRequest():
                self.state = state._replace(log=None)
            case SetAsideSeen():
                self.state = state._replace(set_aside=None)
        self.effects.append(effect)

    def _stack(self, *pages: Page) -> None:
        self.state = self.state._replace(pages=pages)

    def _choose(self, key: str, value: SettingValue) -> None:
        state = self.state
        changed = state.changed if key in state.changed else (*state.changed, key)
        self.state = state._replace(chosen=state.chosen.with_value(key, value), changed=changed)
        self.effects.append(SettingChosen(key, value))

    # The game in play

    @property
    def _live(self) -> LiveGame:
        assert self.state.is_playing
        return self.state.held[-1]

    def wait(self) -> None:
        """Brings the game in play up to the state's time."""
        state, before = self.state, self._live
        table, busy_at, toast = before.table, state.busy_at, state.toast
        if (timer := table.timer) is not None:
            busy_at = min(state.now, before.began_at + timer)
        live, effects = before.wait(state.now)
        if live.table.game is not table.game:
            toast = None  # it was about a phase that is over
        self.state = state._replace(held=(*state.held[:-1], live), busy_at=busy_at, toast=toast)
        self.effects += effects
        if live.table.asking != table.asking:
            self.match_pages()

    def interrupt(self) -> None:
        """Freezes the game in play, as ■ does, and drops its question."""
        if self.state.is_playing and (self._live.table.asking or not self.state.frozen):
            self._follow(ToGame(Button.STOP, quietly=True))

    def _enter(self, entry: Entry, is_heard: bool = True) -> Outcome:
        state, before = self.state, self._live
        live, outcome, sound, entered = before.enter(entry)
        self.effects += (sound, entered) if sound and is_heard else (entered,)
        labels = seating.labels(state.chosen, live.lineup, state.players)
        if labels != live.labels:
            self.effects.append(
                SeatsLabelled(live.id, {**dict.fromkeys(live.labels, ""), **labels})
            )
            live = live._replace(labels=labels)
        earlier = None if outcome.events else state.earlier
        self.state = state._replace(held=(*state.held[:-1], live), earlier=earlier)
        self.has_changed_game |= bool(outcome.events)
        table, old = live.table, before.table
        is_same = table.frozen == old.frozen and table.asking == old.asking
        if table.game.over or old.game.over or not is_same:
            self.match_pages(has_just_ended=outcome.settled)
        return outcome

    def match_pages(self, has_just_ended: bool = False) -> None:
        """Gives the game in play the pages that its table calls for."""
        live, bottom, others = self._live, self.state.pages[0], _menus(self.state)
        if not live.table.game.over:
            bottom = InPlay()
        elif not (isinstance(bottom, GameOver) and bottom.shows(live)):
            bottom = GameOver.of(live, live.now, owes_fanfare=has_just_ended)
        if live.table.frozen and not others:
            others.append(StopMenu())
        if live.table.asking:
            others.append(TakeItBack())
        self._stack(
            bottom.stopped() if others and isinstance(bottom, GameOver) else bottom, *others
        )

    def _entry_of(self, control: Control) -> Entry:
        at = self._live.table.now
        if isinstance(control, Button):
            return Press(control, at)
        return Action(control.name, at, control.values)

    def _play(self, entry: Entry) -> None:
        outcome = self.outcome = self._enter(entry)
        kind, refusal = self._live.kind, outcome.refusal
        for event in outcome.taken_back or outcome.events:
            self._keep_rule(event)
        if outcome.taken_back:
            self.say(words.taken_back(kind, outcome.taken_back))
        elif len(outcome.events) > 1 and outcome.events[-1].kind in kind.unlogged:
            self.say(words.tell(kind, outcome.events[:1]))  # the screen has already moved on
        elif refusal and refusal.why not in (Reason.FROZEN, Reason.DOUBLE_PRESS):
            view = self.state.page.view(self.state)
            # "Wait a moment" must not outlast the moment.
            lasts = TOAST if view.stale_at is None else min(TOAST, view.stale_at - self.state.now)
            is_typed = self.state.plugged_in.is_remote_only and remote.has_minus(view)
            what_to_try = TRY_DIGITS if is_typed else what_to_press(view.offers)
            self.say(words.hint(kind, refusal) or what_to_try, lasts)

    def _keep_rule(self, event: Event) -> None:
        """When a press changes a rule or takes a change back, later games follow suit."""
        if event.rule:
            key, live = event.rule[0], self._live
            self._choose(f"{live.kind.name}.{key}", rule_at(live.table.game.next_rules, key))

    def _act(self, name: str, *values: int | str, is_heard: bool = True) -> Outcome:
        return self._enter(Action(name, self._live.table.now, values), is_heard)

    def _perform(self, action: Perform) -> None:
        outcome = self._act(action.name, *action.values)
        if action.then is Then.STAY:
            return
        self._stack(self.state.pages[0], StopMenu())
        if action.then is Then.RESUME:
            self.quietly(Close())
            if self._live.table.game.over:
                self._stack(GameOver.of(self._live, self.state.now))
        else:
            self.say(words.tell(self._live.kind, outcome.events))

    def _carry_on(self) -> None:
        if self.state.frozen and len(self.state.pages) == 1:
            self._act(TableAction.RESUME)

    # Changing games

    def _held(self, record: GameRecord) -> LiveGame:
        """The box's own copy comes first, since the store may be behind it."""
        same = (each for each in self.state.held if each.id == record.id)
        return next(same, LiveGame(record))

    def _put_in_play(self, game: LiveGame, lead: Millis = 0) -> None:
        state = self.state
        live = game.in_play_from(state.now - lead)
        held = (*(each for each in state.held if each.id != game.id), live)[-_GAMES_HELD:]
        is_over = live.table.game.over
        bottom = GameOver.of(live, state.now + LONG_AGO).stopped() if is_over else InPlay()
        self.state = state._replace(held=held, is_playing=True, pages=(bottom,), earlier=None)
        self.match_pages()

    def _resume(self, game: LiveGame) -> None:
        # A millisecond passes for it, so that going back to now keeps its last press.
        self._put_in_play(game, lead=1)
        count = len(self.effects)
        self.wait()
        self.silence(count)
        self.interrupt()
        self.effects.append(HighScoresRequest(game.id))

    def _begin(self, begin: Begin) -> None:
        state, kind = self.state, begin.kind
        record = GameRecord(
            kind,
            kind.newest,
            begin.seats,
            kind.rules_in(state.chosen),
            earlier_turns=begin.earlier_turns or {},
            lineup=begin.lineup,
            id=state.next_id,
        )
        labels = seating.labels(state.chosen, record.lineup, state.players)
        self.state = state._replace(next_id=state.next_id + 1)
        self._put_in_play(LiveGame(record, labels=labels))
        game = self._live.table.game
        self.effects += (
            Sound(Cue.BEGIN, kind.prompt(game)),
            GameBegun(record, labels, Standing.of(game)),
            HighScoresRequest(record.id),
        )

    def refresh_pages(self) -> None:
        self._stack(*filter(None, (page.refreshed(self.state) for page in self.state.pages)))
        if self.state.is_playing:
            self.match_pages()

    def drop_games(self, deleted: GamesDeleted) -> None:
        """Lets go of the games that were deleted, and asks again for what depended on them."""
        state = self.state
        if deleted.ids:
            held = tuple(each for each in state.held if each.id not in deleted.ids)
            self.state = state._replace(held=held, earlier=None, recent=(), unfinished={})
            if state.live and state.live.id in deleted.ids:
                self._carry_on_without_game()
            self.refresh_pages()
        if self.state.live:
            self._follow(HighScoresRequest(self._live.id))
        shows_history = any(page.shows_history for page in self.state.pages)
        self.follow((UnfinishedRequest(), *(READ_HISTORY if shows_history else ())))

    def _carry_on_without_game(self) -> None:
        """Offers the game before if it is unfinished. The lobby and the history stay open."""
        state = self.state
        kept = list(dropwhile(lambda x: not (x.is_between_games or x.shows_history), state.pages))
        self.state = state._replace(is_playing=False, pages=(), toast=None)
        first: Command | None = None if kept and kept[0].is_between_games else Open(Lobby())
        if state.held and not Standing.of(state.held[-1].table.game).is_finished:
            first = OfferBack()
        if first and kept:
            self.quietly(first)
        elif first:
            self.follow([first])
        self._stack(*self.state.pages, *kept)

    # Earlier states

    def ask_about(self, before: State) -> None:
        """Stops the clock and the presses, marks both states for Go back, and asks."""
        menus = _menus(self.state)
        self._act_in_changed_games(TableAction.WILD_PRESSES, before)
        self.interrupt()
        self._stack(self.state.pages[0], *menus)
        self.state = self.state._replace(recent=(), toast=None, lift_hand=None)
        self._follow(Open(LittleHands.after(before, self.state.now)))

    def _restore(self, before: State) -> None:
        for key in self.state.changes_since(before):
            self._choose(key, before.setting(key)[1])
        self.follow(tuple(players_details(before, self.state)))
        self._act_in_changed_games(TableAction.GO_BACK, before)
        state, order = self.state, [each.id for each in before.held]
        if (order, before.is_playing) != ([each.id for each in state.held], state.is_playing):
            self._restore_order(before)
            if before.is_playing:
                self._put_in_play(self.state.held[-1])
            self.follow([UnfinishedRequest()])
        bottom = self.state.pages[:1] if before.is_playing else before.pages[:1]
        self.state = self.state._replace(pages=(*bottom, *_menus(before)), earlier=before.earlier)
        self._carry_on()

    def _restore_order(self, before: State) -> None:
        """A game that was begun meanwhile stays in the history, but is not the one on offer."""
        state, order = self.state, [each.id for each in before.held]
        begun = [each for each in state.held if each.id >= before.next_id]
        hidden = filter(None, (before.unfinished.get(each.kind.name) for each in begun))
        self.effects += (GameResumed(each.record.id) for each in hidden)
        held = [each for each in state.held if each.id < before.next_id]
        held.sort(key=lambda each: order.index(each.id) if each.id in order else -1)
        self.effects += (GameResumed(each.id) for each in held)
        self.state = state._replace(held=tuple(held), is_playing=False)

    def _act_in_changed_games(self, name: str, before: State) -> None:
        """Gives an action to each game that has changed since then, with the time that it had."""
        old_games = {each.id: each for each in before.held}
        for game in self.state.held:
            old = old_games.get(game.id, LiveGame(game.opening))
            is_new = game.id >= before.next_id
            if is_new or game.played is None or game.played.latest is old.table.latest:
                continue
            if not game.can(name):
                continue
            at = old.table.now
            if old is not before.live:  # Its clock stopped at its last press, which must stay.
                at = min(game.table.now, at + 1)
            if game is self.state.live:
                self._act(name, at, is_heard=False)
            else:
                changed, _, _, entered = game.enter(Action(name, game.table.now, (at,)))
                held = tuple(changed if each is game else each for each in self.state.held)
                self.state = self.state._replace(held=held)
                self.effects.append(entered)
