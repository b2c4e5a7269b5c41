"""Notices that a record has just been broken, and celebrates it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from tablebox.presses import Button, Millis, soonest
from tablebox.rules.game import Attempt, Game
from tablebox.rules.players import Players
from tablebox.rules.record import HighScores
from tablebox.scene.pictures import Cheer
from tablebox.scene.scene import Party, Tint, View
from tablebox.scene.sound import Cue, Sound
from tablebox.scene.text import Text, text

LASTS: Millis = 5000


class NewRecord(NamedTuple):
    attempt: Attempt
    words: Text
    since: Millis

    def is_shown(self, game: Game, now: Millis) -> bool:
        """It is not once it has been taken back, and it gives way to the sand."""
        return now < self.since + LASTS and self.attempt in game.attempts and not game.sand_runs

    def sounded(self, sound: Sound) -> Sound:
        """The move's own sound, with the news added. The winners keep their fanfare."""
        cue = sound.cue if sound.cue is Cue.WINNER else Cue.RECORD
        return replace(sound, cue=cue, says=(self.words, *sound.says))

    def shown(self, view: View, players: Players) -> View:
        """The view with a ribbon, and with gold and the seat's colour on the strip."""
        _, seat, size, player_id = self.attempt
        player = players.get(player_id)
        strip = Party((seat, Tint.GOLD) * 3, self.since)
        return replace(
            view,
            cheer=Cheer(
                player.picture if player else Button.of(seat), self.words, size, self.since
            ),
            strip=view.strip if isinstance(view.strip, Party) else strip,
            stale_at=soonest(view.stale_at, self.since + LASTS),
        )


def new_record(before: Game, after: Game, records: HighScores, now: Millis) -> NewRecord | None:
    """The record that a move broke. There must be one from another game, so a first has none."""
    if len(after.attempts) <= len(before.attempts):
        return None
    name, _, size, _ = attempt = after.attempts[-1]
    earlier = (each.size for each in before.attempts if each.name == name)
    if size > max([records.sizes.get(name, size), *earlier]):
        return NewRecord(attempt, text("Family record!"), now)
    if size > records.own.get(attempt.holder, size):
        return NewRecord(attempt, text("Personal best!"), now)
    return None
