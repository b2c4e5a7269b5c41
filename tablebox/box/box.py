"""The whole box without its devices: events go in, and effects and a scene come out.

A press goes to the page on top, unless it is a repeat. The page answers with commands, and a
`Transition` follows them.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tablebox.box import narrator, warnings, wild
from tablebox.box.buttons import AvailableButtons
from tablebox.box.effects import (
    Effect,
    GamesDeleted,
    SoundOutputsFound,
    StoreAnswer,
    StoreSetAside,
)
from tablebox.box.events import (
    ButtonsChanged,
    CopyFinished,
    CuePlayed,
    HeldLong,
    LettersTyped,
    PartsFailing,
    ScreenLost,
    ScreenTouched,
    ShuttingDown,
    TimePassed,
    UsbPressed,
)
from tablebox.box.live_game import LiveGame
from tablebox.box.pages import notices
from tablebox.box.pages.in_play import GamePage, InPlay
from tablebox.box.pages.little_hands import LittleHands
from tablebox.box.pages.lobby import Lobby
from tablebox.box.pages.new_game import CarryOn
from tablebox.box.pages.set_up_buttons import SetUpButtons
from tablebox.box.state import (
    LEAVE_PAGE,
    Command,
    Commands,
    Open,
    Refuse,
    Restore,
    Say,
    State,
    ToGame,
)
from tablebox.box.transition import TOAST, Transition
from tablebox.box.wild import Seen, Verdict
from tablebox.config.settings import Settings
from tablebox.presses import Button, Millis, Press, Seat, soonest
from tablebox.rules.actions import TableAction
from tablebox.rules.game import Reason
from tablebox.rules.guards import DOUBLE, Result
from tablebox.rules.offers import what_to_press
from tablebox.rules.players import Players
from tablebox.rules.record import (
    GameId,
    GameLog,
    GameRecord,
    HighScores,
    History,
    UnfinishedGames,
)
from tablebox.rules.spec import Catalogue
from tablebox.scene.scene import LiftHand, Scene
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import text

DIM_AFTER: Millis = 10 * 60_000
_STRAYS = (Reason.NOT_NOW, Reason.NOTHING_TO_UNDO, Reason.FREEZE_TO_UNDO)


class Do(NamedTuple):
    """The program asks for what a page can, such as opening the first one."""

    commands: Iterable[Command]


_Timed: TypeAlias = (
    Press
    | TimePassed
    | LettersTyped
    | ScreenLost
    | ScreenTouched
    | UsbPressed
    | HeldLong
    | ButtonsChanged
    | ShuttingDown
)
Event: TypeAlias = (
    _Timed | Do | CuePlayed | PartsFailing | SoundOutputsFound | CopyFinished | StoreAnswer
)


class Clocks(NamedTuple):
    now: Millis
    frozen: bool
    timing: bool  # a timer of the game is running


class Box:
    """Holds the latest state. If an event raises, the state stays as it was."""

    def __init__(
        self,
        settings: Settings,
        games: Catalogue,
        seats: tuple[Seat, ...],
        can_power_off: bool = False,
        last_games: Iterable[GameRecord] = (),
        next_id: GameId = 1,
    ) -> None:
        buttons, held = AvailableButtons.with_seats(seats), tuple(map(LiveGame, last_games))
        self._state = State(games, can_power_off, buttons, settings, held=held, next_id=next_id)
        self._shown: tuple[State, Scene] | None = None
        self._prepared: tuple[State | None, Press | None, tuple[State, list[Effect]]]
        self._prepared = None, None, (self._state, [])

    def handle(self, event: Event) -> list[Effect]:
        if isinstance(event, CuePlayed):
            view = self.scene().view
            self._state, effects = narrator.after(event.sound, view, self._state)
        else:
            state, expected, result = self._prepared
            is_ready = state is self._state and isinstance(event, Press) and event == expected
            self._state, effects = result if is_ready else handle(self._state, event)
        return effects

    def expect(self, press: Press) -> None:
        """Works out a press that may yet prove to be a glitch, so that `handle` is instant."""
        self._prepared = self._state, press, handle(self._state, press)

    def scene(self) -> Scene:
        if self._shown is None or self._shown[0] is not self._state:
            self._shown = self._state, _scene(self._state)
        return self._shown[1]

    @property
    def due(self) -> Millis | None:
        """When to send `TimePassed` next. `View.stale_at` is for whoever shows the scene."""
        state = self._state
        return soonest(
            state.live.due if state.live else None,
            state.page.due,
            state.toast.until if state.toast else None,
            state.lift_hand.until if state.lift_hand else None,
            None if state.timing or _is_dimmed(state) else state.busy_at + DIM_AFTER,
            narrator.reminds_at(state),
        )

    # The loop cannot wait for a scene to learn these.

    @property
    def clocks(self) -> Clocks:
        return Clocks(self._state.now, self._state.frozen, self._state.timing)

    @property
    def settings(self) -> Settings:
        return self._state.settings

    def races(self, press: Press) -> bool:
        """Whether this press must wait to see if another seat's came first."""
        state, live = self._state, self._state.live
        if press.button.seat is None or live is None or not isinstance(state.page, InPlay):
            return False
        if not live.table.game.seats_race or live.table.is_spare(press.button):
            return False
        return not (live.is_repeat(press) or state.page.is_repeat(press, state))


def handle(state: State, event: Event) -> tuple[State, list[Effect]]:
    change = Transition(state)
    if isinstance(event, _Timed):
        _wait(change, event.at)
        state = change.state
    match event:
        case Press(button):
            _press(change, button)
        case UsbPressed(usual=Button() as button) if not state.page.hears_usb:
            _press(change, button)
        case UsbPressed() if not state.page.hears_usb:
            if state.plugged_in.has_unknown_device and _is_on_first_page(state):
                change.say(text("To set up new buttons, hold one down for 10 seconds."), 2 * TOAST)
        case UsbPressed() | LettersTyped():
            change.state = state._replace(busy_at=state.now, toast=None)
            change.follow(state.page.handle(event, change.state))
            _remember(change, state)
        case ScreenTouched():
            change.state = state._replace(busy_at=state.now)
        case ScreenLost():
            change.interrupt()
        case HeldLong():
            # Unless it began on the first page, that is a child who leans.
            began_there = _is_on_first_page(state) or state.was_on_first_page
            if began_there and not (isinstance(state.page, GamePage) or state.page.hears_usb):
                _open_set_up(change)
        case ButtonsChanged():
            _change_buttons(change, event)
        case ShuttingDown() if state.live:
            change.effects += state.live.save_clock()
        case Do(commands):
            change.follow(commands)
        case PartsFailing(parts, buttons):
            change.state = state._replace(warnings=warnings.warnings(parts, buttons))
        case SoundOutputsFound(devices):
            change.state = state._replace(sound_outputs=devices)
        case CopyFinished():
            change.follow(state.page.handle(event, state))
        case GamesDeleted():
            change.drop_games(event)
        case UnfinishedGames(games):
            change.state = state._replace(unfinished=games)
            change.refresh_pages()
        case HighScores() if state.live:
            live = state.live._replace(high_scores=event)
            change.state = state._replace(held=(*state.held[:-1], live))
        case History():
            change.state = state._replace(history=event)
        case GameLog():
            change.state = state._replace(log=event)
        case Players():
            change.state = state._replace(players=event)
        case StoreSetAside():
            change.state = state._replace(set_aside=event)
    return change.state, change.effects


def _wait(change: Transition, until: Millis) -> None:
    state = change.state
    now, toast, hand = max(state.now, until), state.toast, state.lift_hand
    toast = toast if toast and now < toast.until else None
    hand = hand if hand and now < hand.until else None
    change.state = state._replace(now=now, toast=toast, lift_hand=hand)
    if state.is_playing:
        change.wait()
    if (due := change.state.page.due) is not None and due <= now:
        change.follow(change.state.page.handle(TimePassed(now), change.state))
    if (due := narrator.reminds_at(change.state)) is not None and due <= now:
        change.state = change.state._replace(reminded_of=change.state.busy_at)
        change.effects += narrator.say_if_quiet(change.state, *narrator.reminder(change.state))


# A press


def _press(change: Transition, button: Button) -> None:
    before, first_effect = change.state, len(change.effects)
    page, now = before.page, before.now
    on_first_page = _is_on_first_page(before)
    change.state = before._replace(busy_at=now, toast=None, was_on_first_page=on_first_page)
    if page.is_repeat(Press(button, now), before):
        verdict = Verdict.REPEATED
    else:
        change.follow(_answer(button, change.state))
        verdict = _verdict(change, button)
        if button is not Button.UNDO and not isinstance(page, LittleHands):
            _remember(change, before)
    _tell_guard(change, button, verdict)

    if verdict is Verdict.REPEATED:
        change.state = change.state._replace(lift_hand=LiftHand(button, now, now + DOUBLE))
        change.say(hint := text("Counted once"), DOUBLE)
        change.effects += [] if before.lift_hand else narrator.say_if_quiet(change.state, hint)
    elif verdict is Verdict.SPARE and wild.is_being_tapped(before.recent, button, now):
        # One hint is enough. More would hide the game's own, and talk over its voice.
        change.state = change.state._replace(toast=before.toast)
        change.silence(first_effect)
    elif verdict is Verdict.ACTED and before.lift_hand:
        change.state = change.state._replace(
            lift_hand=None
        )  # or it would seem to be about this press

    if page.takes_every_press or (before.live and not before.live.can(TableAction.GO_BACK)):
        return
    recent = wild.with_(change.state.recent, Seen(button, now, verdict, before._replace(recent=())))
    change.state = change.state._replace(recent=recent)
    if start := wild.start_of_wild_presses(recent):
        change.silence(first_effect)
        change.ask_about(start.before)


def _tell_guard(change: Transition, button: Button, verdict: Verdict) -> None:
    """The pages' guard leaves to the table what it took, unless that has led to a menu."""
    state, press = change.state, Press(button, change.state.now)
    went_to_game = change.outcome is not None
    if verdict is Verdict.REPEATED and not went_to_game:
        change.state = state._replace(guard=state.guard.after(press, Result.REPEATED))
    elif verdict is Verdict.ACTED and went_to_game and isinstance(state.page, GamePage):
        change.state = state._replace(guard=state.guard.after_action())
    elif verdict is Verdict.ACTED:
        guard = state.guard.after(press, Result.ACTED)
        change.state = state._replace(guard=guard, came_from_game=went_to_game)


def _answer(button: Button, state: State) -> Commands:
    page = state.page
    if (commands := page.press(button, state)) is not None:
        return commands
    if button is Button.UNDO and not page.takes_every_press:
        if page.undo_cancels:
            return LEAVE_PAGE
        if earlier := state.undoes_to:
            said = (Say(text("Taken back")),) if state.changes_since(earlier) else ()
            return Restore(earlier), *said, Sound(Cue.UNDO)
        if page.undo_reaches_game:
            return (ToGame(button),)
    is_stopped = button is Button.STOP and state.frozen
    return (Refuse(None if is_stopped else what_to_press(page.view(state).offers)),)


def _remember(change: Transition, before: State) -> None:
    """Keeps the earlier state for ↶, unless the game has recorded the change itself."""
    after = change.state
    if change.is_undoable:
        change.state = after._replace(earlier=before._replace(recent=()))
    elif after.chosen is not before.chosen and not change.has_changed_game:
        change.state = after._replace(earlier=before._replace(recent=(), pages=after.pages))


def _verdict(change: Transition, button: Button) -> Verdict:
    if (outcome := change.outcome) is None:
        if not change.is_refused:
            return Verdict.ACTED
        return Verdict.SPARE if button.seat else Verdict.STRAY
    if outcome.events or outcome.refusal is None:
        return Verdict.ACTED
    if outcome.table.is_spare(button):
        return Verdict.SPARE
    if outcome.refusal.why is Reason.DOUBLE_PRESS:
        return Verdict.REPEATED
    return Verdict.STRAY if outcome.refusal.why in _STRAYS else Verdict.NEAR_MISS


# Buttons that come and go


def _is_on_first_page(state: State) -> bool:
    page = state.page
    return isinstance(page, Lobby) or (isinstance(page, CarryOn) and page.lobby is not None)


def _change_buttons(change: Transition, event: ButtonsChanged) -> None:
    """The sand stops if a button that is needed has gone."""
    was_missing = change.state.missing_buttons
    change.state = change.state._replace(plugged_in=event.buttons)
    if change.state.timing and set(change.state.missing_buttons) - set(was_missing):
        change.follow([ToGame(Button.STOP)])
    change.follow(change.state.page.handle(event, change.state))
    if event.buttons.needs_set_up and not change.state.page.tests_buttons:
        _open_set_up(change)


def _open_set_up(change: Transition) -> None:
    change.state = change.state._replace(busy_at=change.state.now)
    change.interrupt()
    change.follow([Open(SetUpButtons())])


# What is shown


def _is_dimmed(state: State) -> bool:
    return not state.timing and state.now >= state.busy_at + DIM_AFTER


def _scene(state: State) -> Scene:
    page, settings, live = state.page, state.settings, state.live
    game_can_undo = page.undo_reaches_game and live is not None and not live.table.why_not_undo
    return Scene(
        page.view(state),
        settings.language,
        page.names(state),
        settings.strip.brightness,
        can_undo=not page.takes_every_press
        and (game_can_undo or page.undo_cancels or state.undoes_to is not None),
        can_stop=isinstance(page, GamePage) and not state.frozen,
        toast=state.toast.words if state.toast else None,
        lift_hand=state.lift_hand,
        warnings=(
            *warnings.no_button(state.missing_buttons),
            *state.warnings,
            *([notices.DAMAGED] if state.set_aside else []),
        ),
        touch=state.plugged_in.is_touch_only,
        remote=state.plugged_in.is_remote_only,
        quiet=not settings.loudness,
        dimmed=_is_dimmed(state),
        margin=settings.display.margin,
        speaker=settings.speaker.device,
    )
