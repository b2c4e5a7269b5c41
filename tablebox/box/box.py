"""The whole box without its devices: presses and time go in, effects and a scene come out.

A press goes to the page on top, or to the game when no page is open. On its way it passes the
guards against repeats and mashing.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping

from tablebox.box.box_state import TOAST, BoxState, without_sound
from tablebox.box.buttons import AvailableButtons, UsbButton
from tablebox.box.effects import Effect, GamesDeleted, SoundOutputsFound, StoreAnswer
from tablebox.box.mashing import MashWatch, Verdict
from tablebox.box.narrator import Narrator, aside, patience, reminder
from tablebox.box.pages import notices
from tablebox.box.pages.lobby import CarryOn, Lobby
from tablebox.box.pages.page import Change, Commands, Page, Perform, Refuse
from tablebox.box.warnings import no_button, warnings
from tablebox.config.settings import Settings
from tablebox.errors import ButtonFault, Part
from tablebox.presses import Button, Millis, Press, Seat, soonest
from tablebox.rules import words
from tablebox.rules.game import Reason
from tablebox.rules.guards import REPEATABLE, RUNS, RecentPresses
from tablebox.rules.offers import what_to_press
from tablebox.rules.spec import Catalogue
from tablebox.scene.scene import LiftHand, Scene, View
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

DIM_AFTER: Millis = 10 * 60_000
_STRAYS = (Reason.NOT_NOW, Reason.NOT_PLAYING, Reason.NOTHING_TO_UNDO, Reason.FREEZE_TO_UNDO)


class Box:
    def __init__(
        self,
        settings: Settings,
        games: Catalogue,
        seats: tuple[Seat, ...],
        can_power_off: bool = False,
    ) -> None:
        self.state = BoxState(settings, games, seats, can_power_off)
        self.narrator = Narrator(self.state)
        self._warnings: tuple[Text, ...] = ()
        self._lift_hand: LiftHand | None = None
        self._busy_at: Millis = 0
        self._reminded_of: Millis | None = None  # the `_busy_at` that has had its one reminder
        self._menu_presses = RecentPresses()
        self._mash_watch = MashWatch()
        self._pressed_on_first_page = False  # where the last press was made
        self._just_changed: tuple[Change, ...] = ()  # by the last press on a page

    @property
    def timing(self) -> bool:
        """Whether a timer of the game is running."""
        return self.state.live is not None and self.state.live.table.timer is not None

    @property
    def dimmed(self) -> bool:
        return self._dims_at is not None and self.state.now >= self._dims_at

    @property
    def due(self) -> Millis | None:
        """When `wait` should be called next. `View.stale_at` is for whoever shows the scene."""
        state = self.state
        return soonest(
            state.live.due if state.live else None,
            state.pages[-1].due if state.pages else None,
            state.toast_until if state.toast else None,
            self._lift_hand.until if self._lift_hand else None,
            None if self.dimmed else self._dims_at,
            self._reminds_at,
        )

    def races(self, press: Press) -> bool:
        """Whether this press must wait to see if another seat's came first."""
        if press.button.seat is None or self.state.pages or self.state.live is None or self.dimmed:
            return False
        is_repeat = self.state.live.is_repeat(press) or self._is_repeat(press)
        return self.state.live.table.game.seats_race and not is_repeat

    def scene(self) -> Scene:
        state = self.state
        page, context = self._page, state.context
        settings = context.settings
        game_can_undo = state.live is not None and state.live.table.why_not_undo is None
        if page is None:
            can_undo = game_can_undo and not self._asking
        else:
            can_undo = bool(self._undo_on(page)) or (page.undo_reaches_game and game_can_undo)
        return Scene(
            self._view(),
            settings.language,
            page.names(context) if page else context.names_in_play,
            settings.strip.brightness,
            can_undo=can_undo,
            can_stop=not state.pages,
            toast=state.toast,
            lift_hand=self._lift_hand,
            warnings=(
                *no_button(state.missing_buttons),
                *self._warnings,
                *([notices.DAMAGED] if state.set_aside else []),
            ),
            touch=state.fitted.is_touch_only,
            quiet=not settings.loudness,
            dimmed=self.dimmed,
            margin=settings.display.margin,
            speaker=settings.speaker.device,
        )

    def wait(self, now: Millis) -> list[Effect]:
        """Lets time pass. It never goes back, so an early `now` means this instant."""
        state = self.state
        state.now = max(state.now, now)
        effects = []
        if state.live:
            if (timer := state.live.table.timer) is not None:
                self._busy_at = min(state.now, state.live.now + timer - state.live.table.now)
            game = state.live.table.game
            effects = state.live.wait(state.now, state.players)
            if state.live.table.game is not game:
                state.toast = None  # it was about a phase that is over
        if state.pages and (due := state.pages[-1].due) is not None and due <= state.now:
            effects += state.follow(state.pages[-1].on_timer(state.context))
        if state.now >= state.toast_until:
            state.toast = None
        if self._lift_hand and state.now >= self._lift_hand.until:
            self._lift_hand = None
        if (due := self._reminds_at) is not None and due <= state.now:
            self._reminded_of = self._busy_at
            effects += aside(state, *reminder(state))
        return effects

    def press(self, press: Press) -> list[Effect]:
        """Lets time pass up to the press, and then takes it."""
        state = self.state
        effects = self.wait(press.at)
        press = Press(press.button, state.now)
        if self._mash_watch.has_ended(state.now):
            self._mash_watch = MashWatch()
            state.set_checkpoint()
        is_watched, self._pressed_on_first_page = state.can_put_back, self._is_on_first_page
        verdict, made = self._take(press)
        if is_watched and self._mash_watch.is_mashing(press, verdict):
            made = without_sound(made) + state.put_back()
            self._mash_watch, self._lift_hand, self._just_changed = MashWatch(), None, ()
        return effects + made + state.label_seats(made)

    def type(self, letters: str, at: Millis) -> list[Effect]:
        """Lets time pass, and gives typed letters to the page on top. No guard applies to them."""
        state, effects = self.state, self.wait(at)
        self._busy_at, state.toast = state.now, None
        return effects + state.follow(self._page.type(letters, state.context) if self._page else ())

    def receive(self, answer: StoreAnswer | SoundOutputsFound) -> list[Effect]:
        """Takes the store's answer to a request among the effects, or a device's news."""
        if isinstance(answer, GamesDeleted):
            return self.state.games_deleted(answer)
        self.state.receive(answer)
        return []

    def warn_of(self, failing: Collection[Part], faults: Mapping[Button, ButtonFault]) -> None:
        """Takes the list of all that is broken just now."""
        self._warnings = warnings(failing, faults)

    def shut_down(self, now: Millis) -> list[Effect]:
        """Returns what must be saved before the program ends."""
        effects = self.wait(now)
        return effects + self.state.live.save_clock() if self.state.live else effects

    # Buttons that come and go

    @property
    def hears_usb(self) -> bool:
        """Whether a press of a USB button should go to `hear`, whatever it stands for."""
        return self._page is not None and self._page.hears_usb

    def hear(self, source: UsbButton, usual: Button | None, now: Millis) -> list[Effect]:
        """Takes a press of a USB button that is being set up, or that stands for nothing."""
        state = self.state
        effects = self.wait(now)
        if self.hears_usb:
            self._busy_at, state.toast = state.now, None
            effects += state.follow(state.pages[-1].hear(source, usual, state.context))
        elif state.fitted.has_unknown_device and self._is_on_first_page:
            state.say(text("To set up new buttons, hold one down for 10 seconds."), 2 * TOAST)
        return effects

    def refit(self, fitted: AvailableButtons, now: Millis) -> list[Effect]:
        """Takes the buttons that there now are. The sand stops if one that is needed has gone."""
        state = self.state
        was_missing, state.fitted = state.missing_buttons, fitted
        effects: list[Effect] = []
        if self.timing and set(state.missing_buttons) - set(was_missing):
            effects += self.wait(now) + state.interrupt()
        if state.pages:
            effects += state.follow(state.pages[-1].after_plugging(state.context))
        if fitted.needs_set_up and not (
            self.hears_usb or (self._page and self._page.tests_buttons)
        ):
            effects += self._open_set_up(now)
        return effects

    def offer_set_up(self, now: Millis) -> list[Effect]:
        """Answers a long hold. Unless it began on the first page, that is a child who leans."""
        began_there = self._is_on_first_page or self._pressed_on_first_page
        return self._open_set_up(now) if began_there and self._page and not self.hears_usb else []

    @property
    def _is_on_first_page(self) -> bool:
        return isinstance(self._page, Lobby | CarryOn)

    def _open_set_up(self, now: Millis) -> list[Effect]:
        from tablebox.box.pages.set_up_buttons import SetUpButtons

        effects = self.wait(now)
        if self._asking:
            effects += without_sound(self._play(Button.NO)[1])
        self._busy_at = self.state.now
        effects += without_sound(self.state.interrupt())
        return effects + self.state.open(SetUpButtons())

    # Where a press goes

    @property
    def _asking(self) -> bool:
        return self.state.live is not None and self.state.live.table.asking

    @property
    def _page(self) -> Page | None:
        return self.state.page

    @property
    def _reminds_at(self) -> Millis | None:
        if self.timing or self._reminded_of == self._busy_at:
            return None
        return self._busy_at + patience(self.state)

    @property
    def _dims_at(self) -> Millis | None:
        return None if self.timing else self._busy_at + DIM_AFTER

    def _view(self) -> View:
        if page := self._page:
            return page.view(self.state.context)
        assert self.state.live
        return self.state.live.view(self.state.settings, self.state.players)

    def _is_repeat(self, press: Press) -> bool:
        """Whether this press repeats one that a menu took. The table judges those that it took."""
        repeatable = self._page.repeatable if self._page else REPEATABLE
        return self._menu_presses.is_repeat(press, RUNS.repeat, repeatable)

    def _take(self, press: Press) -> tuple[Verdict, list[Effect]]:
        state = self.state
        dimmed, self._busy_at = self.dimmed, state.now
        button, live = press.button, state.live
        wants_more = live and live.result_is_seen and button in (Button.YES, Button.NO)
        is_for_game = not state.pages and (not wants_more or self._asking)
        effects: list[Effect] = []
        if dimmed:
            verdict = Verdict.ACTED
        elif live and not state.pages and (shown := live.steer_show(button, state.players)):
            # Not ACTED, or a toddler's presses here would look purposeful.
            return Verdict.NEAR_MISS, shown
        elif self._is_repeat(press):
            verdict, effects = Verdict.REPEATED, self._ignore(button, RUNS.repeat)
        elif is_for_game:
            return self._play(button)
        elif self._asking and button in (Button.YES, Button.NO):
            verdict, effects = self._play(button)
        elif state.pages:
            if self._asking and button is not Button.UNDO:
                effects = without_sound(self._play(button)[1])  # drops the question
            verdict, browsed = self._browse(state.pages[-1], button)
            effects += browsed
        elif live and live.is_repeat(press):
            return self._play(button)  # the press that won the game is still being drummed
        else:
            assert live
            live.stop_show()
            verdict, state.toast = Verdict.ACTED, None
            effects = state.begin_rematch() if button is Button.YES else state.open(Lobby())
        acted, repeated = verdict is Verdict.ACTED, verdict is Verdict.REPEATED
        # Whoever works a menu with several buttons is not drumming, however quick they are.
        recent = self._menu_presses.without_controls() if acted else self._menu_presses
        self._menu_presses = recent.after(press, RUNS, acted=acted, repeated=repeated)
        return verdict, effects

    def _ignore(self, button: Button, window: Millis) -> list[Effect]:
        is_news = self._lift_hand is None
        self._lift_hand = LiftHand(button, self.state.now, self.state.now + window)
        self.state.say(hint := text("Counted once"), window)
        return aside(self.state, hint) if is_news else []

    def _browse(self, page: Page, button: Button) -> tuple[Verdict, list[Effect]]:
        self.state.toast = None
        if button is Button.UNDO and not page.takes_every_press:
            commands = self._undo_on(page)
            if commands is None and page.undo_reaches_game:
                return self._play(button)
        else:
            commands = page.press(button, self.state.context)
        if commands is None:
            if button is Button.STOP and self.state.frozen:
                return Verdict.STRAY, []
            commands = (Refuse(what_to_press(self._view().offers)),)
        if button is Button.UNDO and self._just_changed:
            self.state.say(text("Taken back"))
        # A change that the game has recorded is taken back through the game.
        is_own = button is not Button.UNDO and not any(isinstance(x, Perform) for x in commands)
        self._just_changed = tuple(x for x in commands if is_own and isinstance(x, Change))
        is_refused = any(isinstance(each, Refuse) for each in commands)
        return Verdict.STRAY if is_refused else Verdict.ACTED, self.state.follow(commands)

    def _undo_on(self, page: Page) -> Commands | None:
        """What ↶ does on a page: it first restores any settings that were changed just now."""
        if not self._just_changed:
            return page.undo(self.state.context)
        back = (Change(each.key, each.new, each.old) for each in self._just_changed)
        return *back, Sound(Cue.UNDO)

    def _play(self, button: Button) -> tuple[Verdict, list[Effect]]:
        state = self.state
        live = state.touch_game()
        outcome, effects = live.press(button)
        refusal = outcome.refusal
        if refusal and refusal.why is Reason.DOUBLE_PRESS:
            return Verdict.REPEATED, effects + self._ignore(button, live.table.repeat_window)
        state.toast = None
        if state.frozen and not state.pages:
            state.open_stop_menu()
        for event in (outcome.taken_back or outcome.events)[:1]:
            effects += state.keep_rule(event)
        if outcome.taken_back:
            state.say(words.taken_back(live.kind, outcome.taken_back))
            state.pages = [page.after_undo() for page in state.pages]
        elif refusal and refusal.why is not Reason.FROZEN:
            view = self._view()
            state.say(words.hint(live.kind, refusal) or what_to_press(view.offers))
            # "Wait a moment" must not outlast the moment.
            state.toast_until = min(state.toast_until, view.stale_at or state.toast_until)
        if outcome.events:
            return Verdict.ACTED, effects
        is_stray = refusal and refusal.why in _STRAYS
        return Verdict.STRAY if is_stray else Verdict.NEAR_MISS, effects
