"""What the box holds: its settings, its games and its open pages, and the changes made to them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import dropwhile

from tablebox.box.buttons import AvailableButtons
from tablebox.box.checkpoint import Checkpoint
from tablebox.box.effects import (
    READ_HISTORY,
    ButtonsSetUp,
    Effect,
    EntryMade,
    GameBegun,
    GameResumed,
    GamesDeleted,
    HighScoresRequest,
    HistoryRequest,
    LogRequest,
    PowerOff,
    SeatsLabelled,
    SetAsideSeen,
    SettingChosen,
    SoundOutputsFound,
    StoreAnswer,
    StoreSetAside,
    UnfinishedRequest,
)
from tablebox.box.live_game import LiveGame
from tablebox.box.pages import notices
from tablebox.box.pages.little_hands import LittleHands
from tablebox.box.pages.lobby import CarryOn, Lobby
from tablebox.box.pages.page import (
    Begin,
    Change,
    Close,
    Command,
    Later,
    Open,
    Page,
    PageContext,
    Perform,
    Refuse,
    Replace,
    TakeUp,
    Then,
)
from tablebox.config.setting import rule_at
from tablebox.config.settings import Settings
from tablebox.presses import Button, Millis, Seat
from tablebox.rules import seating, words
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Event
from tablebox.rules.lineup import NOBODY, Lineup
from tablebox.rules.players import PlayerAdded, PlayerChange, PlayerChanged, PlayerRemoved, Players
from tablebox.rules.record import (
    GameId,
    GameLog,
    GameRecord,
    HighScores,
    History,
    Standing,
    StoredGame,
    UnfinishedGames,
)
from tablebox.rules.spec import AnySpec, Catalogue
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

TOAST: Millis = 2500
_GAMES_HELD = 3  # the game in play, the one before it, and one more for when one is deleted


class BoxState:
    """A frozen game always has a page open, and goes on when the last one is closed."""

    def __init__(
        self,
        settings: Settings,
        games: Catalogue,
        seats: tuple[Seat, ...],
        can_power_off: bool,
    ) -> None:
        self.settings = settings
        self.fitted = AvailableButtons.with_seats(seats)
        self.now: Millis = 0
        self.live: LiveGame | None = None
        self.players = Players()  # none until the store has answered
        self.pages: list[Page] = []
        self.toast: Text | None = None
        self.toast_until: Millis = 0
        self.set_aside: StoreSetAside | None = None  # until the family has seen its page

        self._catalogue, self._can_power_off = games, can_power_off
        self._games: tuple[LiveGame, ...] = ()  # in the order that they were last in play
        self._next_id: GameId = 1
        self._unfinished: Mapping[str, StoredGame] = {}
        self._history: History | None = None
        self._log: GameLog | None = None
        self._sound_outputs: tuple[str, ...] = ()
        self._checkpoint = Checkpoint((), None)

    def recall(self, records: Iterable[GameRecord], next_id: GameId = 1) -> None:
        """Takes the last games from the store, the latest last, and the next game's id."""
        self._games, self._next_id = tuple(map(LiveGame, records)), next_id

    def open(self, page: Page) -> list[Effect]:
        return self.follow([Open(page)])

    def begin(
        self, kind: AnySpec, seats: tuple[Seat, ...], lineup: Lineup = NOBODY
    ) -> list[Effect]:
        rules = kind.rules_in(self.settings)
        return self._begin_record(GameRecord(kind, kind.newest, seats, rules, lineup=lineup))

    def begin_rematch(self) -> list[Effect]:
        assert self.live
        return self._begin_record(self.live.rematch(self.settings, self.players))

    def show(self, record: GameRecord) -> LiveGame:
        """Sets the table as the record leaves it."""
        self._hold(LiveGame(record))
        return self._take_up_last()

    def offer_back(self) -> list[Effect]:
        """Freezes the last game, and asks whether to carry on with it."""
        live = self._take_up_last()
        effects = self._freeze()
        self.pages = []
        return [*effects, HighScoresRequest(live.id), *self.open(CarryOn())]

    def give_up_game(self) -> list[Effect]:
        """Leaves a game that cannot be shown. It stays in the history."""
        self.live, self.pages = None, []
        return self.open(Lobby()) + self.open(notices.game_broke())

    def open_stop_menu(self) -> None:
        from tablebox.box.pages.stop_menu import StopMenu  # late, for a quick start

        self.pages = [StopMenu()]

    def interrupt(self) -> list[Effect]:
        """Freezes the game in play, as Stop does."""
        if self.live is None or self.pages:
            return []
        effects = self.live.press(Button.STOP)[1]
        self.pages = []
        if self.frozen:
            self.open_stop_menu()
        return effects

    @property
    def missing_buttons(self) -> tuple[Button, ...]:
        """The controls that have been unplugged, and the seats in play that have no button."""
        game = self.live.table.game if self.live else None
        return self.fitted.missing(game.roster.playing if game and not game.over else ())

    @property
    def frozen(self) -> bool:
        return self.live is not None and self.live.table.frozen

    @property
    def page(self) -> Page | None:
        """The page that is showing. There is none while undo asks its question."""
        is_asking = self.live is not None and self.live.table.asking
        return self.pages[-1] if self.pages and not is_asking else None

    @property
    def in_force(self) -> Settings:
        """The settings, with whatever the page on top changes while it is open."""
        return self.pages[-1].settings(self.settings) if self.pages else self.settings

    @property
    def context(self) -> PageContext:
        return PageContext(
            self.now,
            self.in_force,
            self._catalogue,
            self.fitted.trusting(self._seats_played_on()),
            self._can_power_off,
            self.live,
            self._games,
            self._unfinished,
            self._history,
            self._log,
            self.players,
            sound_outputs=self._sound_outputs,
        )

    def _seats_played_on(self) -> Iterator[Seat]:
        for last in self._games[-1:]:
            yield from last.opening.seats
        for seated in self.players.last_seated.values():
            yield from seated

    def receive(self, answer: StoreAnswer | SoundOutputsFound) -> None:
        if isinstance(answer, History):
            self._history = answer
        elif isinstance(answer, UnfinishedGames):
            self._unfinished = answer.games
            self.pages = [new for page in self.pages if (new := page.up_to_date(self.context))]
        elif isinstance(answer, GameLog):
            self._log = answer
        elif isinstance(answer, SoundOutputsFound):
            self._sound_outputs = answer.devices
        elif isinstance(answer, Players):
            self.players = answer
        elif isinstance(answer, StoreSetAside):
            self.set_aside = answer
        elif isinstance(answer, HighScores) and self.live:
            self.live.records = answer

    def say(self, toast: Text, lasts: Millis = TOAST) -> None:
        self.toast, self.toast_until = toast, self.now + lasts

    # What the pages ask for

    def follow(self, commands: Iterable[Command]) -> list[Effect]:
        effects: list[Effect] = []
        for command in commands:
            match command:
                case Open(page):
                    self.pages.append(page)
                    effects += self.follow(page.greeting(self.context))
                case Replace(page):
                    self.pages[-1] = page
                case Close():
                    self.pages.pop()
                    if self.frozen and not self.pages:
                        effects += self.touch_game().act(TableAction.RESUME)[1]
                case Begin(kind, seats, lineup):
                    effects += self.begin(kind, seats, lineup)
                case TakeUp(game):
                    effects += self._take_up(game)
                case Later(make):
                    effects += self.follow(make(self.context))
                case Change(key, old, new):
                    self._checkpoint.old_values.setdefault(key, old)
                    effects.append(self._choose(key, new))
                case PlayerAdded() | PlayerChanged() | PlayerRemoved():
                    effects.append(self._change_player(command))
                case Perform():
                    effects += self._perform(command)
                case Refuse(hint):
                    self.say(hint)
                    effects.append(Sound(Cue.HINT))
                case _:
                    self._notice(command)
                    effects.append(command)
        # The news waits for the lobby, where it interrupts no game.
        if self.set_aside and self.pages and self.pages[-1].is_between_games:
            effects += self.open(notices.store_set_aside(self.set_aside))
        return effects

    def _notice(self, effect: Effect) -> None:
        match effect:
            case HistoryRequest():
                self._history = None
            case UnfinishedRequest():
                self._unfinished = {}
            case LogRequest():
                self._log = None
            case SetAsideSeen():
                self.set_aside = None
            case ButtonsSetUp():
                self.say(text("The buttons are ready"))
            case PowerOff():
                self.say(text("Goodbye!"))

    def _choose(self, key: str, value: int | str | bool) -> SettingChosen:
        self.settings = self.settings.with_value(key, value)
        return SettingChosen(key, value)

    def _change_player(self, change: PlayerChange) -> PlayerChange:
        # A name is never put back, since spelling one quickly looks just like mashing.
        if (
            isinstance(change, PlayerChanged)
            and change.field != "name"
            and (player := self.players.get(change.id))
        ):
            old = replace(change, value=getattr(player, change.field))
            self._checkpoint.old_details.insert(0, old)
        self.players = self.players.after(change)
        return change

    def keep_rule(self, event: Event) -> list[Effect]:
        """When a press changes a rule or takes a change back, later games follow suit."""
        if event.rule is None or self.live is None:
            return []
        key, kind = event.rule[0], self.live.kind
        saved, in_play = (
            rule_at(each, key)
            for each in (kind.rules_in(self.settings), self.live.table.game.next_rules)
        )
        return self.follow([Change(f"{kind.name}.{key}", saved, in_play)])

    def _perform(self, action: Perform) -> list[Effect]:
        live = self.touch_game()
        outcome, effects = live.act(action.name, action.values)
        if action.then is Then.STAY:
            return effects
        self.open_stop_menu()
        if action.then is Then.RESUME:
            effects += without_sound(self.follow([Close()]))
        else:
            self.say(words.tell(live.kind, outcome.events))
        return effects

    # Changing games, and putting back what a toddler did

    def touch_game(self) -> LiveGame:
        """Returns the game in play, and notes that this burst of presses has reached it."""
        assert self.live
        self._checkpoint.old_times.setdefault(self.live, self.live.table.now)
        return self.live

    def label_seats(self, effects: list[Effect]) -> list[Effect]:
        """Saves the seats' names with a press of the game, if they have changed since the last."""
        if self.live is None or not any(isinstance(each, EntryMade) for each in effects):
            return []
        before = self.live.labels
        now = self.live.labels = seating.labels(self.settings, self.live.lineup, self.players)
        changed = {**dict.fromkeys(before, ""), **now}
        return [] if now == before else [SeatsLabelled(self.live.id, changed)]

    def games_deleted(self, deleted: GamesDeleted) -> list[Effect]:
        """Drops the games that were deleted, and asks again for what depended on them."""
        effects: list[Effect] = []
        if deleted.ids:
            self._games = tuple(each for each in self._games if each.id not in deleted.ids)
            self.pages = [page for page in self.pages if not page.lists_games_held]
            if self.live and self.live.id in deleted.ids:
                effects += self._carry_on_without_game()
            self.set_checkpoint()
        if self.live:
            effects.append(HighScoresRequest(self.live.id))
        effects += self.follow([UnfinishedRequest()])
        if any(page.shows_history for page in self.pages):
            effects += self.follow(READ_HISTORY)
        return effects

    def _carry_on_without_game(self) -> list[Effect]:
        """Offers the game before if it is unfinished. The lobby and the history stay open."""
        kept = list(dropwhile(lambda x: not (x.is_between_games or x.shows_history), self.pages))
        self.live, self.pages, self.toast, effects = None, [], None, []
        if self._games and not Standing.of(self._games[-1].table.game).is_finished:
            effects = self.offer_back()
        elif not (kept and kept[0].is_between_games):
            effects = self.open(Lobby())
        self.pages += kept
        return without_sound(effects) if kept else effects

    def _hold(self, game: LiveGame) -> None:
        self._games = (*(each for each in self._games if each is not game), game)[-_GAMES_HELD:]

    def _take_up_last(self) -> LiveGame:
        live = self.live = self._games[-1]
        live.take_up(self.now)
        self.pages = []
        if self.frozen:
            self.open_stop_menu()
        return live

    def _freeze(self) -> list[Effect]:
        assert self.live
        return [] if self.frozen else without_sound(self.live.press(Button.STOP)[1])

    def _begin_record(self, record: GameRecord) -> list[Effect]:
        record, self._next_id = replace(record, id=self._next_id), self._next_id + 1
        live = self.show(record)
        game, live.labels = (
            live.table.game,
            seating.labels(self.settings, record.lineup, self.players),
        )
        begun = GameBegun(record, live.labels, Standing.of(game))
        return [Sound(Cue.BEGIN, record.kind.prompt(game)), begun, HighScoresRequest(live.id)]

    def _take_up(self, game: LiveGame | StoredGame) -> list[Effect]:
        self._hold(LiveGame(game.record) if isinstance(game, StoredGame) else game)
        live = self._take_up_last()
        # A millisecond passes for it, so that going back to now keeps its last press.
        live.take_up(self.now - 1)
        effects = without_sound(live.wait(self.now, self.players)) + self._freeze()
        self.open_stop_menu()
        return [GameResumed(live.id), *effects, HighScoresRequest(live.id)]

    @property
    def can_put_back(self) -> bool:
        if self.pages and self.pages[-1].takes_every_press:
            return False
        return self.live is None or self.live.can(TableAction.GO_BACK)

    def set_checkpoint(self) -> None:
        """Marks the start of a burst of presses, for `put_back`."""
        self._checkpoint = Checkpoint(tuple(self.pages), self.live, self._games)

    def put_back(self) -> list[Effect]:
        """Restores the games, the settings and the pages from before the burst, and waits."""
        before = self._checkpoint
        effects: list[Effect] = [self._choose(key, old) for key, old in before.old_values.items()]
        effects += map(self._change_player, tuple(before.old_details))
        effects += self._restore_games(before)
        self.live = before.live
        if self.live:
            self._take_up_last()
            effects += self._freeze()
        self.pages = [page for page in before.pages if not page.takes_every_press]
        self.toast = None
        return effects + self.follow([UnfinishedRequest(), Open(LittleHands(self.now))])

    def _restore_games(self, before: Checkpoint) -> list[Effect]:
        """Takes back the burst's presses in each game, and puts the games in their old order."""
        effects: list[Effect] = []
        for live, at in before.old_times.items():
            if live.can(TableAction.GO_BACK):
                effects += without_sound(live.act(TableAction.GO_BACK, (at,))[1])
        if self._games != before.held:
            self._games = before.held
            effects += (GameResumed(live.id) for live in before.held)
        return effects


def without_sound(effects: list[Effect]) -> list[Effect]:
    return [effect for effect in effects if not isinstance(effect, Sound)]
