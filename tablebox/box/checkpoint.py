"""The box as it stood before a burst of presses, in case the burst turns out to be mashing."""

from __future__ import annotations

from dataclasses import dataclass, field

from tablebox.box.live_game import LiveGame
from tablebox.box.pages.page import Page
from tablebox.presses import Millis
from tablebox.rules.players import PlayerChanged


@dataclass
class Checkpoint:
    pages: tuple[Page, ...]
    live: LiveGame | None
    held: tuple[LiveGame, ...] = ()
    # What the burst has changed so far:
    old_values: dict[str, int | str | bool] = field(default_factory=dict)  # of settings, by key
    old_details: list[PlayerChanged] = field(default_factory=list)  # of players, the first last
    old_times: dict[LiveGame, Millis] = field(default_factory=dict)  # of each game's first entry
