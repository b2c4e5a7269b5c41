"""Whose turn comes next in Junior Alias, and when the game ends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tablebox.games.alias.settings import Rules
from tablebox.presses import Millis, Seat
from tablebox.rules.roster import Roster


@dataclass(frozen=True, slots=True)
class Rounds:
    played: int = 0
    began_at: Millis | None = None  # the start of the first turn
    called_last: bool = False  # by "Finish this round"
    tied: tuple[Seat, ...] = ()  # in a tie-break, those who have yet to finish their turn

    def time_up_at(self, rules: Rules) -> Millis | None:
        if self.began_at is None or not rules.minutes:
            return None
        return self.began_at + 60_000 * rules.minutes

    def is_last(self, rules: Rules, now: Millis) -> bool:
        """Whether the game ends with this round, wherever the pawns are."""
        time_up_at = self.time_up_at(rules)
        is_late = time_up_at is not None and now >= time_up_at
        return self.called_last or is_late or 0 < rules.rounds <= self.played + 1

    def after(
        self, team: Seat, roster: Roster, scores: Mapping[Seat, int], rules: Rules, now: Millis
    ) -> tuple[Rounds, Seat | None]:
        """Ends that team's turn. Returns the rounds, and the next team or None for the end."""
        rounds = self
        if self.tied:
            if waiting := tuple(seat for seat in self.tied[1:] if seat in roster.playing):
                return replace(self, tied=waiting), waiting[0]
        else:
            ends_round = roster.order.index(team) >= roster.order.index(roster.playing[-1])
            rounds = replace(self, played=self.played + ends_round)
            at_finish = any(scores[seat] >= rules.finish for seat in roster.playing)
            ends_at_finish = at_finish and (ends_round or not rules.equal_turns)
            if not (ends_at_finish or (ends_round and self.is_last(rules, now))):
                return rounds, roster.after(team)
        best = roster.leaders(scores)
        if rules.tie_break and len(best) > 1:
            return replace(rounds, tied=best), best[0]
        return rounds, None
