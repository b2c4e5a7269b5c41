"""The whole box without its devices: events go in, and effects and a scene come out.

`pressing.py` gives a press to the page on top, and a `Transition` follows the commands that
the page answers with.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tablebox.box import narrator, pressing, warnings
from tablebox.box.buttons import AvailableButtons
from tablebox.box.effects import (
    Effect,
    GamesDeleted,
    LessonsLearnt,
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
    ShortcutUsed,
    ShuttingDown,
    TimePassed,
    UsbPressed,
)
from tablebox.box.live_game import LiveGame
from tablebox.box.pages import notices
from tablebox.box.pages.in_play import GamePage, InPlay
from tablebox.box.pages.set_up_buttons import SetUpButtons
from tablebox.box.state import (
    Command,
    Open,
    State,
    ToGame,
)
from tablebox.box.transition import TOAST, Transition
from tablebox.config.settings import Settings
from tablebox.presses import Button, Millis, Press, Seat, soonest
from tablebox.rules.players import Players
from tablebox.rules.record import (
    GameId,
    GameLog,
    GameRecord,
    HighScores,
    History,
    UnfinishedGames,
)
from tablebox.rules.shelf import Catalogue
from tablebox.scene.scene import Scene
from tablebox.scene.text import text

DIM_AFTER: Millis = 10 * 60_000


class Do(NamedTuple):
    """The program asks for what a page can, such as opening the first one."""

    commands: Iterable[Command]


_Timed: TypeAlias = (
    Press
    | TimePassed
    | LettersTyped
    | ShortcutUsed
    | ScreenLost
    | ScreenTouched
    | UsbPressed
    | HeldLong
    | ButtonsChanged
    | ShuttingDown
)
Event: TypeAlias = (
    _Timed
    | Do
    | CuePlayed
    | PartsFailing
    | SoundOutputsFound
    | CopyFinished
    | LessonsLearnt
    | StoreAnswer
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

    def handle(self, event: Event) -> list[Effect]:
        if isinstance(event, CuePlayed):
            view = self.scene().view
            self._state, effects = narrator.after(event.sound, view, self._state)
        else:
            self._state, effects = handle(self._state, event)
        return effects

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

    def is_for_game(self, press: Press) -> bool:
        """Whether the rules will be asked about this press: it is no repeat, and no spare seat."""
        state, live = self._state, self._state.live
        if live is None or not isinstance(state.page, InPlay) or live.table.is_spare(press.button):
            return False
        return not (live.is_repeat(press) or state.page.is_repeat(press, state))

    def races(self, press: Press) -> bool:
        """Whether this press must wait to see if another seat's came first."""
        if press.button.seat is None or (live := self._state.live) is None:
            return False
        return live.table.game.seats_race and self.is_for_game(press)


def handle(state: State, event: Event) -> tuple[State, list[Effect]]:
    step, before = Transition(state), state
    if isinstance(event, _Timed):
        _wait(step, event.at)
        state = step.state
    match event:
        case Press(button):
            pressing.take(step, button)
        case UsbPressed(usual=Button() as button) if not state.page.hears_usb:
            pressing.take(step, button)
        case UsbPressed() if not state.page.hears_usb:
            if state.plugged_in.has_unknown_device and pressing.is_on_first_page(state):
                step.say(text("To set up new buttons, hold one down for 10 seconds."), 2 * TOAST)
        case UsbPressed() | LettersTyped():
            step.state = state._replace(busy_at=state.now, toast=None)
            step.follow(state.page.handle(event, step.state))
            pressing.remember_for_undo(step, state)
        case ShortcutUsed(shortcut):
            step.state = state._replace(busy_at=state.now, toast=None, lift_hand=None)
            # The screen that it was meant for may have just gone.
            if isinstance(state.page, InPlay) and state.page.view(state).keys:
                step.follow([ToGame(shortcut)])
        case ScreenTouched():
            step.state = state._replace(busy_at=state.now)
        case ScreenLost():
            step.interrupt()
        case HeldLong():
            # Unless it began on the first page, that is a child who leans.
            began_there = pressing.is_on_first_page(state) or state.was_on_first_page
            if began_there and not (isinstance(state.page, GamePage) or state.page.hears_usb):
                _open_set_up(step)
        case ButtonsChanged():
            _change_buttons(step, event)
        case ShuttingDown() if state.live:
            step.effects += state.live.save_clock()
        case Do(commands):
            step.follow(commands)
        case PartsFailing(parts, buttons):
            step.state = state._replace(warnings=warnings.warnings(parts, buttons))
        case SoundOutputsFound(devices):
            step.state = state._replace(sound_outputs=devices)
        case CopyFinished():
            step.follow(state.page.handle(event, state))
        case GamesDeleted():
            step.drop_games(event)
        case UnfinishedGames(games):
            step.state = state._replace(unfinished=games)
            step.refresh_pages()
        case HighScores() if state.live:
            live = state.live._replace(high_scores=event)
            step.state = state._replace(held=(*state.held[:-1], live))
        case History():
            step.state = state._replace(history=event)
        case GameLog():
            step.state = state._replace(log=event)
        case Players():
            step.state = state._replace(players=event)
        case LessonsLearnt(names):
            step.state = state._replace(learnt=names)
        case StoreSetAside():
            step.state = state._replace(set_aside=event)
    return narrator.coach(before, step.state, step.effects)


def _wait(step: Transition, until: Millis) -> None:
    state = step.state
    now, toast, hand = max(state.now, until), state.toast, state.lift_hand
    toast = toast if toast and now < toast.until else None
    hand = hand if hand and now < hand.until else None
    step.state = state._replace(now=now, toast=toast, lift_hand=hand)
    if state.is_playing:
        step.wait()
    if (due := step.state.page.due) is not None and due <= now:
        step.follow(step.state.page.handle(TimePassed(now), step.state))
    if (due := narrator.reminds_at(step.state)) is not None and due <= now:
        step.state = step.state._replace(reminded_of=step.state.busy_at)
        step.effects += narrator.say_if_quiet(step.state, *narrator.reminder(step.state))


# Buttons that come and go


def _change_buttons(step: Transition, event: ButtonsChanged) -> None:
    """The sand stops if a button that is needed has gone."""
    was_missing = step.state.missing_buttons
    step.state = step.state._replace(plugged_in=event.buttons)
    if step.state.timing and set(step.state.missing_buttons) - set(was_missing):
        step.follow([ToGame(Button.STOP)])
    step.follow(step.state.page.handle(event, step.state))
    if event.buttons.needs_set_up and not step.state.page.tests_buttons:
        _open_set_up(step)


def _open_set_up(step: Transition) -> None:
    step.state = step.state._replace(busy_at=step.state.now)
    step.interrupt()
    step.follow([Open(SetUpButtons())])


# What is shown


def _is_dimmed(state: State) -> bool:
    return not state.timing and state.now >= state.busy_at + DIM_AFTER


def _scene(state: State) -> Scene:
    page, settings, live = state.page, state.settings, state.live
    game_can_undo = page.undo_reaches_game and live is not None and not live.table.why_not_undo
    # An unplugged pad stops the sand, but a family that goes on by remote needs no more warning.
    goes_on = state.plugged_in.is_remote_only and state.plugged_in.remote_was_pressed
    missing = () if goes_on and not state.frozen else state.missing_buttons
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
            *warnings.no_button(missing),
            *state.warnings,
            *([notices.DAMAGED] if state.set_aside else []),
        ),
        touch=state.plugged_in.is_touch_only,
        pointer=state.plugged_in.has_touch or state.plugged_in.has_mouse,
        remote=state.plugged_in.is_remote_only,
        quiet=not settings.loudness,
        dimmed=_is_dimmed(state),
        margin=settings.display.margin,
        speaker=settings.speaker.device,
    )
