"""A version of a game's rules, as data. A stored game is always played by its own version."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from tablebox.config.setting import Setting
from tablebox.rules.actions import MenuAction
from tablebox.rules.guards import Guards


@dataclass(frozen=True, eq=False, kw_only=True)
class Version:
    """One version of the rules, fixed once released. A game adds its own fields in a subclass."""

    number: int
    sizes: range  # how many seats may play
    guards: Guards
    settings: Mapping[str, Setting]  # the rules that it has, with their defaults and limits
    actions: tuple[MenuAction, ...]

    def has_action(self, name: str) -> bool:
        return any(action.name == name for action in self.actions)
