"""Draws the pictures and icons of the scorepad."""

from math import inf

from tablebox.games.scorepad.rules import PICKERS, ROWS
from tablebox.games.scorepad.scenes import Entry, Pad
from tablebox.games.scorepad.settings import ScorepadIcon
from tablebox.presses import Button, Seat
from tablebox.show import icons
from tablebox.show.canvas import FINGER, Area, Canvas, paint
from tablebox.show.drawing import CHOSEN
from tablebox.show.palette import BRASS, CARD, GOLD, MIST, NIGHT, PAPER, SEAT_COLOURS
from tablebox.show.shapes import placed, slab, stroke, turned
from tablebox.show.sprites import Layer


@paint.register
def _pad(picture: Pad, canvas: Canvas) -> None:
    stage, count = canvas.stage, len(picture.totals)
    if stage.w / count < FINGER + 4 and canvas.touch:
        # Fingers need the room, so the rounds go.
        for seat, cell in zip(picture.totals, stage.grid(count, (count + 1) // 2), strict=True):
            canvas.spot(cell, Button.of(seat))
            canvas.card(cell.inset(2), CARD, 14)
            total, button = cell.inset(7, 5).split_bottom(cell.h * 0.45)
            canvas.art(icons.seat_button(seat, seat not in picture.rounds[-1]), button.square())
            _total(picture, seat, total, canvas)
        return
    margin = 0 if canvas.compact and count > 4 else 44
    block = Area.around(stage.cx, stage.cy, min(stage.w, 190 * count + margin), stage.h)
    numbers, block = block.split_left(margin)
    for seat, column in zip(picture.totals, block.columns(count, inf), strict=True):
        canvas.spot(column, Button.of(seat))
        lines = _column(picture, seat, column.inset(1 if canvas.compact else 3, 0), canvas)
    for back, line in enumerate(reversed(lines) if margin else ()):
        canvas.write(
            str(picture.number - back), line._replace(x=numbers.x, w=38), 20, MIST, "right"
        )


def _column(picture: Pad, seat: Seat, card: Area, canvas: Canvas) -> list[Area]:
    """Returns the places of the rounds that it has room for."""
    canvas.card(card, CARD, 14)
    button, rest = card.inset(3, 5).split_top(min(card.w - 12, card.h * 0.24), gap=2)
    canvas.art(icons.seat_button(seat, seat not in picture.rounds[-1]), button.square())
    if not canvas.compact:
        name, rest = rest.split_top(canvas.line_height(20) + 1)
        canvas.name(canvas.language.name(seat), name, 20)
    total, rest = rest.split_bottom(max(34, card.h * 0.19), gap=2)
    canvas.card(total, CHOSEN, 10, SEAT_COLOURS[seat] if seat in picture.leaders else None)
    _total(picture, seat, total.inset(5, 0), canvas)
    tall = canvas.line_height(22) + 1
    rounds = picture.rounds[-max(1, int(rest.h // tall)) :]
    lines = [rest._replace(y=rest.y + tall * index, h=tall) for index in range(len(rounds))]
    for amounts, line in zip(rounds, lines, strict=True):
        is_in_play = amounts is rounds[-1]
        words = str(amounts.get(seat, "?" if is_in_play else "·")).replace("-", "−")
        canvas.write(words, line, 22, PAPER if is_in_play and seat in amounts else MIST)
    return lines


def _total(picture: Pad, seat: Seat, area: Area, canvas: Canvas) -> None:
    colour = GOLD if seat in picture.leaders else PAPER
    canvas.number(picture.totals[seat], area.inset(0, area.h * 0.22), colour)


@paint.register
def _entry(picture: Entry, canvas: Canvas) -> None:
    area = canvas.stage
    if picture.amount.on_keypad:
        keypad, area = area.split_right(min(area.w * 0.46, area.h * 1.5), gap=14)
        _keypad(picture.amount.row, keypad, canvas)
    card = Area(0, 0, 460, 260)
    canvas = canvas.zoomed(card, area)
    canvas.card(card, CARD, 30)
    canvas.art(icons.mascot(picture.seat), Area(16, 20, 136, 136))
    canvas.number(picture.figures, Area(160, 38, 286, 100), GOLD)
    canvas.number(picture.total, Area(20, 184, 170, 48), MIST, "right")
    canvas.art(icons.arrow(), Area.around(230, 208, 46))
    canvas.number(picture.total + picture.amount.value, Area(270, 184, 170, 48), align="left")


def _keypad(picked: int | None, area: Area, canvas: Canvas) -> None:
    """Each row has its button beside it. Once a row is picked, each of its digits has one."""
    if picked is not None:
        cells = area.columns(3, inf, gap=6)
        for button, digit, cell in zip(PICKERS, ROWS[picked], cells, strict=True):
            card = Area.around(cell.cx, cell.cy, cell.w, min(cell.h, cell.w * 1.9))
            canvas.card(card, CHOSEN, 16)
            canvas.spot(card, button)
            figure, key = card.inset(8).rows(2, inf, gap=6)
            canvas.number(digit, figure.inset(0, figure.h * 0.1))
            canvas.art(icons.key(button), key.square(key.w * 0.8))
        return
    for button, digits, row in zip(PICKERS, ROWS, area.rows(3, 92, gap=5), strict=True):
        canvas.card(row, CARD, 14)
        key, *cells = row.inset(4, 0).columns(4, inf)
        canvas.button(button, icons.key(button), key.inset(6).square())
        for second, digit, cell in zip(PICKERS, digits, cells, strict=True):
            canvas.number(digit, cell.inset(4, cell.h * 0.22))
            canvas.spot(cell, button, second)


def _pad_icon() -> tuple[Layer, ...]:
    """A pad with five tally marks, and a pencil."""
    marks = [stroke(((x, -0.24), (x, 0.5)), 0.1) for x in (-0.62, -0.38, -0.14, 0.1)]
    tally = (
        *(part for mark in marks for part in mark),
        *stroke(((-0.76, 0.36), (0.24, -0.1)), 0.1),
    )
    pencil = (
        (slab(-0.14, -0.86, 0.14, 0.5, 0.04), GOLD),
        ((((-0.14, 0.48), (0.14, 0.48), (0, 0.88)),), BRASS),
        (slab(-0.14, -0.9, 0.14, -0.66, 0.06), SEAT_COLOURS[8]),
    )
    return (
        (slab(-0.96, -0.9, 0.44, 0.94), PAPER),
        (slab(-0.96, -0.94, 0.44, -0.54), SEAT_COLOURS[2]),
        (tally, NIGHT),
        *((placed(turned(figure, 14), 1, 0.64, 0.04), colour) for figure, colour in pencil),
    )


icons.add({ScorepadIcon.PAD: _pad_icon})
