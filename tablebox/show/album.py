"""Draws the history: a list of faces, and the chosen one's games, wins and bests."""

from __future__ import annotations

from tablebox.scene.pictures import Album, Medal
from tablebox.show import icons, medals
from tablebox.show.canvas import Area, Canvas, paint
from tablebox.show.drawing import row_list
from tablebox.show.palette import CARD, GOLD, PAPER


@paint.register
def _album(picture: Album, canvas: Canvas) -> None:
    column, page = canvas.stage.split_left(canvas.stage.w * 0.4, 10)
    row_list(picture, column, canvas, previews=True)
    canvas.card(page, CARD, 24)
    inside = page.inset(10, 6)
    if not canvas.compact:
        face, inside = inside.split_left(inside.w * 0.3, 10)
        canvas.art(icons.sign(picture.rows[picture.cursor].sign), face.square().inset(4))
    figures = (*picture.counts, *picture.bests)
    has_room = inside.h / max(1, len(figures)) >= (
        2 * canvas.line_height() + 2 if canvas.compact else 38
    )
    # Where there is no room for a line each, the signs and numbers stand in two columns.
    lines = inside.rows(len(figures) if has_room else -(-len(figures) // 2), 68, 2)
    cells = [cell for line in lines for cell in line.columns(1 if has_room else 2, line.w)]
    for index, (figure, cell) in enumerate(zip(figures, cells, strict=False)):
        _figure(figure, index >= len(picture.counts), has_room, cell, canvas)


def _figure(figure: Medal, is_best: bool, has_title: bool, area: Area, canvas: Canvas) -> None:
    sign, rest = area.split_left(min(area.h, 44 if canvas.compact else 60), 6)
    if is_best:
        medals.medal(figure, sign.square(), canvas)
    else:
        canvas.art(icons.sign(figure.sign), sign.square().inset(sign.w * 0.1))
    number, title = rest.split_left(min(rest.w, 64 if canvas.compact else 76), 6)
    digits = Area.around(number.cx, number.cy, number.w, min(36, area.h * 0.56))
    canvas.number(figure.number or 0, digits, GOLD)
    if has_title:
        canvas.write(figure.title, title, 24, PAPER, "left")
