"""Version 1 of the scorepad's rules: a score begins with its seat, and a digit is two presses."""

from __future__ import annotations

from dataclasses import dataclass, replace

from tablebox.games.scorepad.amount import Amount
from tablebox.games.scorepad.sheet import Did, Phase, Sheet, WhyNot
from tablebox.presses import Button, Millis
from tablebox.rules.game import Move, Reason, Refusal

# One of these picks a row of digits, and then one picks a digit in it.
PICKERS = (Button.NO, Button.SKIP, Button.RAISE)
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
_MOST = 9999


@dataclass(frozen=True, kw_only=True)
class KeypadScorepad(Sheet):
    """The keypad is open while the amount `is_typed`."""

    digits: tuple[int, ...] = ()  # the row that has been picked

    def accepts_repeats(self, button: Button, now: Millis) -> bool:
        is_for_the_amount = button in (Button.NO, Button.SKIP) or self.amount.is_typed
        return self.phase is Phase.AMOUNT and is_for_the_amount and button is not Button.YES

    def press(self, button: Button, now: Millis) -> Move[KeypadScorepad] | Refusal:
        seat = button.seat
        if seat is not None and seat not in self.roster.playing:
            return Refusal(Reason.NOT_PLAYING, seat)
        if self.scorer is not None:
            if seat not in (None, self.scorer):
                return Refusal(WhyNot.OTHERS_AMOUNT, self.scorer)
            if button is Button.YES and not self.digits:
                return self._score()
            move = self._type(button) if self.amount.is_typed else self._count(button)
            return move or Refusal(Reason.NOT_NOW)
        if seat in self.round and self.is_last_round:
            return Refusal(WhyNot.HAS_SCORED, seat)
        if seat is not None:
            return replace(self, phase=Phase.AMOUNT, scorer=seat).did(Did.PICK, seat)
        if button is Button.SKIP and (self.round or self.is_last_round):
            return self._end_round()
        return Refusal(Reason.NOT_NOW)

    def _count(self, button: Button) -> Move[KeypadScorepad] | None:
        if button is Button.SKIP:
            return self._changed(Amount(0, self.amount.is_negative, is_typed=True, is_changed=True))
        amount = self.amount.stepped(button)
        return self._changed(amount) if button in PICKERS and amount.size <= _MOST else None

    def _type(self, button: Button) -> Move[KeypadScorepad] | None:
        """The seat's own button types 0."""
        size = 10 * self.amount.size
        if size > _MOST:
            return None
        if button not in PICKERS:
            types_zero = button.seat is not None and size and not self.digits
            return self._changed(self.amount._replace(size=size)) if types_zero else None
        if not self.digits:
            return replace(self, digits=ROWS[PICKERS.index(button)])._changed(self.amount)
        size += self.digits[PICKERS.index(button)]
        return replace(self, digits=())._changed(self.amount._replace(size=size))
