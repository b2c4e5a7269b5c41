"""Speaks pages and hints from what the screen shows, and reminds a family of what to press."""

from __future__ import annotations

from tablebox.box.box_state import BoxState
from tablebox.box.effects import Effect
from tablebox.box.pages.speech import how_to
from tablebox.presses import Millis
from tablebox.rules.offers import WAIT_A_MOMENT, is_what_to_press
from tablebox.scene.scene import View
from tablebox.scene.sound import SILENCE, Sound
from tablebox.scene.text import Text


class Narrator:
    """Speaks after the cue and the scene have gone out, so that neither waits for its words."""

    def __init__(self, state: BoxState) -> None:
        self._state = state
        self._page_words: tuple[Text, ...] = ()
        self._toast: tuple[Text | None, Millis] = (None, 0)

    def after(self, sound: Sound, view: View) -> Sound | None:
        """The words for a sound that has none of its own: a new hint, and what a page has new."""
        state, before, old_toast = self._state, self._page_words, self._toast
        self._page_words = state.page.says(view) if state.page else ()
        self._toast = state.toast, state.toast_until
        if sound.says:
            return None
        hint = _hint(state) if self._toast != old_toast else ()
        says = (*hint, *(words for words in self._page_words if words not in before))
        if not says and self._page_words != before:
            says = (SILENCE,)  # the page that was speaking has gone
        # A press that comes too soon must not cut short what the box has just begun to say.
        return Sound(None, says, gives_way=says == (WAIT_A_MOMENT,)) if says else None


def aside(state: BoxState, *words: Text) -> list[Effect]:
    """Says the words with no cue, unless the voice or an explainer is speaking."""
    return [Sound(None, words, gives_way=True)] if words and not _sand_runs(state) else []


def patience(state: BoxState) -> Millis:
    """The wait before a reminder. It is longer in a game, with its cards and pawns to see to."""
    return 20_000 if state.pages else 30_000


def reminder(state: BoxState) -> tuple[Text, ...]:
    """What to press now. Empty where the box is not waiting for anyone."""
    page, live = state.page, state.live
    if page:
        return page.reminder(page.view(state.context)) if page.due is None else ()
    if live and live.table.asking:
        return _question(state)
    return live.kind.reminder(live.table.game) if live and not live.table.game.over else ()


def _hint(state: BoxState) -> tuple[Text, ...]:
    toast, live = state.toast, state.live
    if toast is None or _sand_runs(state):
        return ()
    prompt = live.kind.prompt(live.table.game) if live and not state.pages else ()
    if is_what_to_press(toast):
        return reminder(state) or prompt or _question(state)
    return (toast,) if toast in (WAIT_A_MOMENT, *prompt) else (toast, *prompt)


def _question(state: BoxState) -> tuple[Text, ...]:
    """The screens that every game shares: undo's question, and the end."""
    if state.page or not (state.live and (state.live.table.asking or state.live.table.game.over)):
        return ()
    view = state.live.view(state.settings, state.players)
    return view.prompt, *how_to(view.offers)


def _sand_runs(state: BoxState) -> bool:
    return state.live is not None and not state.frozen and state.live.table.game.sand_runs
