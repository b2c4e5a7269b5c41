"""Speaks pages and hints from what the screen shows, and teaches and reminds what to press."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from tablebox.box.effects import Effect, LessonsLearnt
from tablebox.box.live_game import LiveGame
from tablebox.box.pages.game_over import GameOver
from tablebox.box.pages.in_play import GamePage, InPlay
from tablebox.box.state import State
from tablebox.presses import Millis
from tablebox.rules.offers import WAIT_A_MOMENT, is_what_to_press
from tablebox.scene.animals import ANIMAL_NAMES
from tablebox.scene.scene import View
from tablebox.scene.sound import SILENCE, Sound
from tablebox.scene.text import Text, text


def after(sound: Sound, view: View, state: State) -> tuple[State, list[Effect]]:
    """The words for a sound that has none of its own: a new hint, and what a page has new.

    They follow the cue and the scene, so that neither waits for them.
    """
    before, words = state.page_words, state.page.says(view)
    says = () if state.toast == state.toast_said else _hint(view, state)
    says += tuple(each for each in words if each not in before)
    if not says and words != before:
        says = (SILENCE,)  # the page that was speaking has gone
    state = state._replace(page_words=words, toast_said=state.toast)
    # A press that comes too soon must not cut short what the box has just begun to say.
    spoken = Sound(None, says, gives_way=says == (WAIT_A_MOMENT,))
    return state, [spoken] if says and not sound.says else []


def coach(before: State, state: State, effects: list[Effect]) -> tuple[State, list[Effect]]:
    """Adds to the words of a new phase who explains, and what this table has yet to learn."""
    live, old = state.live, before.live
    old = old if old and live and old.id == live.id else None
    if live is None or (old and old.table.game is live.table.game):
        return state, effects
    if old and state.learnt is not None and (names := _lessons_done(old, live) - state.learnt):
        learnt = state.learnt | names
        state, effects = state._replace(learnt=learnt), [*effects, LessonsLearnt(learnt)]
    for at, sound in reversed(list(enumerate(effects))):
        if isinstance(sound, Sound) and sound.says and isinstance(state.page, InPlay):
            effects[at] = replace(sound, says=(*sound.says, *_coaching(old, live, state)))
            break
    return state, effects


def _coaching(old: LiveGame | None, live: LiveGame, state: State) -> Iterator[Text]:
    game = live.table.game
    is_new_phase = old is None or old.table.game.phase is not game.phase
    if is_new_phase and (player := state.players.get(live.kind.calls_up(game))):
        yield from (text("The explainer is…"), ANIMAL_NAMES[player.picture])
    if state.learnt is not None:
        known = (*state.learnt, *(_lessons_due(old) if old else ()))
        yield from (words for name, words in _lessons_due(live).items() if name not in known)


def _lessons_done(old: LiveGame, live: LiveGame) -> set[str]:
    kind, latest = live.kind, live.table.latest
    if latest is None or latest is old.table.latest:
        return set()
    done = [event.kind for event in latest.events]
    lessons = kind.lessons(old.table.game)
    return {f"{kind.name}.{x.name}" for x in lessons for each in x.learnt_by if each in done}


def _lessons_due(live: LiveGame) -> dict[str, Text]:
    kind, game = live.kind, live.table.game
    return {f"{kind.name}.{x.name}": x.words for x in kind.lessons(game) if x.phase is game.phase}


def say_if_quiet(state: State, *words: Text) -> list[Effect]:
    """Says the words with no cue, unless the voice or an explainer is speaking."""
    return [Sound(None, words, gives_way=True)] if words and not _sand_runs(state) else []


def reminds_at(state: State) -> Millis | None:
    """The wait is longer in a game, with its cards and pawns to see to."""
    if state.timing or state.reminded_of == state.busy_at:
        return None
    is_playing = isinstance(state.page, GamePage) and not state.frozen
    return state.busy_at + (30_000 if is_playing else 20_000)


def reminder(state: State) -> tuple[Text, ...]:
    """What to press now. Empty where the box is not waiting for anyone."""
    page, live = state.page, state.live
    if live and isinstance(page, InPlay):
        return live.kind.reminder(live.table.game)
    is_waiting = page.due is None and not isinstance(page, GameOver)
    return page.reminder(page.view(state)) if is_waiting else ()


def _hint(view: View, state: State) -> tuple[Text, ...]:
    page, live = state.page, state.live
    if state.toast is None or _sand_runs(state):
        return ()
    hint = state.toast.words
    prompt = live.kind.prompt(live.table.game) if live and isinstance(page, InPlay) else ()
    if is_what_to_press(hint):
        return page.reminder(view) if isinstance(page, GameOver) else reminder(state) or prompt
    return (hint,) if hint in (WAIT_A_MOMENT, *prompt) else (hint, *prompt)


def _sand_runs(state: State) -> bool:
    return state.live is not None and not state.frozen and state.live.table.game.sand_runs
