"""Draws the pictures of the pages that name players and put them on seats."""

from __future__ import annotations

from functools import cache
from math import inf

from tablebox.presses import Button, Seat
from tablebox.scene.animals import Animal
from tablebox.scene.pictures import Sign
from tablebox.scene.player_pictures import Letters, Teams, Tile, Tiles
from tablebox.show import icons
from tablebox.show.canvas import Area, Canvas, Role, paint
from tablebox.show.drawing import CHOSEN, badge, choosing, scroll_bar, seat_with_name, ways
from tablebox.show.frame import Colour
from tablebox.show.palette import (
    CARD,
    CONTROL_COLOURS,
    GOLD,
    MIST,
    NIGHT,
    PAPER,
    SEAT_COLOURS,
    mix,
)
from tablebox.show.shapes import stroke
from tablebox.show.sprites import Art

_SPACE = stroke(((-0.7, 0.2), (-0.7, 0.6), (0.7, 0.6), (0.7, 0.2)), 0.2)


def _squarest(count: int, area: Area, shape: float = 1) -> int:
    """How many cells across give the largest ones, if each is `shape` times as wide as high."""
    return max(
        range(1, count + 1),
        key=lambda across: (min(area.w / across / shape, area.h / -(-count // across)), -across),
    )


def _cells(count: int, area: Area, largest: float, gap: float = 0) -> list[Area]:
    """Square cells, as large as fit, packed in the middle of the area."""
    across = _squarest(count, area)
    down = -(-count // across)
    side = min(largest, (area.w + gap) / across - gap, (area.h + gap) / down - gap) + gap
    block = Area.around(area.cx, area.cy, side * across - gap, side * down - gap)
    return block.grid(count, across, gap)


@cache
def _faded(sign: Sign) -> Art:
    return Art(tuple((figure, mix(ink, CARD, 0.62)) for figure, ink in icons.sign(sign).layers))


@paint.register
def _tiles(picture: Tiles, canvas: Canvas) -> None:
    count, stage = len(picture.rows), canvas.stage
    if not picture.has_labels:
        if not canvas.compact:
            panel, stage = stage.split_left(224, gap=14)
            canvas.art(icons.dot(CARD), panel.square(220), Role.GROUND)
            canvas.art(icons.sign(picture.rows[picture.cursor].sign), panel.square(156))
        for index, cell in enumerate(stage.grid(count, _squarest(count, stage), gap=4)):
            _tile(picture, index, cell, canvas)
        return
    across, down = int(stage.w // 120), max(1, int(stage.h // (92 if canvas.compact else 125)))
    first = picture.cursor - picture.cursor % (across * down)
    shown = range(first, min(first + across * down, count))
    if len(shown) < count:
        rail, stage = stage.split_right(8, gap=6)
        scroll_bar(shown, count, across * down, rail, canvas)
        lines = stage.rows(down, inf, gap=4)
        cells = [cell for line in lines for cell in line.columns(across, inf, gap=4)]
    else:
        across = -(-count // -(-count // across))
        width, height = min(stage.w, 190 * across), min(stage.h, 200 * -(-count // across))
        cells = Area.around(stage.cx, stage.cy, width, height).grid(count, across, gap=4)
    for index, cell in zip(shown, cells, strict=False):
        _tile(picture, index, cell, canvas)


def _tile(picture: Tiles, index: int, cell: Area, canvas: Canvas) -> None:
    row = picture.rows[index]
    seat, is_faded = (row.seat, row.is_faded) if isinstance(row, Tile) else (None, False)
    is_chosen = index == picture.cursor
    ground = _ground(SEAT_COLOURS[seat]) if seat else CHOSEN if is_chosen else CARD
    canvas.card(cell, ground, min(20, cell.h / 5), PAPER if is_chosen else None)
    canvas.spot(cell, *choosing(index, picture.cursor))
    inside = cell.inset(7, 6)
    if picture.has_labels:
        colour = row.sign.seat if isinstance(row.sign, Button) else None
        words = canvas.language.name(colour) if colour else canvas.language.say(row.label)
        is_ours = not isinstance(row, Tile)
        wraps = is_ours and " " in words and canvas.width(words, 18) > inside.w
        label, inside = inside.split_bottom(2 * canvas.line_height() if wraps else 29, gap=1)
        write = canvas.write if is_ours else canvas.name
        write(words, label, 24, MIST if is_faded else PAPER)
    is_dim = is_faded and (picture.has_labels or not is_chosen)
    sign = inside.square(120)
    canvas.art(_faded(row.sign) if is_dim else icons.sign(row.sign), sign, Role.LOOSE)
    if seat:
        mark = Area(cell.right - 44, cell.y + 4, 40, 40)
        canvas.art(icons.dot(NIGHT), mark, Role.LOOSE)
        canvas.art(icons.shape(seat), mark.inset(6), Role.LOOSE)


def _ground(colour: Colour) -> Colour:
    return mix(colour, NIGHT, 0.7)


@paint.register
def _teams(picture: Teams, canvas: Canvas) -> None:
    stage, count = ways(picture.ways, canvas), len(picture.seats)
    across = count if count <= 3 else (count + 1) // 2
    for seat, cell in zip(picture.seats, stage.grid(count, across, gap=5), strict=True):
        canvas.spot(cell, Button.of(seat))
        _team(picture, seat, cell, canvas)


def _team(picture: Teams, seat: Seat, cell: Area, canvas: Canvas) -> None:
    inside, players = cell.inset(7, 5), picture.players.get(seat, ())
    if seat not in picture.joined:
        seat_with_name(seat, False, cell, canvas)
        return
    canvas.card(cell, _ground(SEAT_COLOURS[seat]), min(20, cell.h / 6), SEAT_COLOURS[seat])
    column, rest = inside.split_left(min(52, inside.w / 4.8, inside.h / 3), gap=3)
    shape, place = column.inset(0, 1).split_top(column.w, gap=1)
    canvas.art(icons.shape(seat), shape.square(), Role.LOOSE)
    badge(picture.joined.index(seat) + 1, place._replace(h=column.w).square(36), canvas)
    if players and _named_players(players, rest, canvas):
        return
    bottom = _caption(picture.names(seat) or canvas.language.name(seat), inside, canvas)
    rest = rest._replace(h=bottom.h)
    if not players:
        canvas.art(icons.seat_button(seat), rest.square(130))
        return
    for (animal, _), each in zip(players, _cells(len(players), rest, 110, gap=2), strict=True):
        canvas.art(icons.icon(animal), each, Role.LOOSE)


def _caption(name: str, area: Area, canvas: Canvas) -> Area:
    """Writes a name at the bottom of the area, and returns the room above it."""
    label, rest = area.split_bottom(25 if canvas.compact else 29)
    canvas.name(name, label, 22)
    return rest


def _named_players(players: tuple[tuple[Animal, str], ...], area: Area, canvas: Canvas) -> bool:
    """Draws each player's name under their picture, or else beside it, if there is room."""
    cells = area.grid(len(players), _squarest(len(players), area))
    if min(cells[0].w, cells[0].h) >= 100:
        for (animal, name), cell in zip(players, cells, strict=True):
            block = Area.around(cell.cx, cell.cy, cell.w, min(cell.h, cell.w + 25, 170))
            canvas.art(icons.icon(animal), _caption(name, block.inset(2), canvas).square())
        return True
    cells = area.grid(len(players), _squarest(len(players), area, shape=2.5))
    if len(players) == 1 or cells[0].w < 92 or cells[0].h < 30:
        return False
    for (animal, name), cell in zip(players, cells, strict=True):
        face, label = cell.split_left(min(cell.h - 2, cell.w * 0.33), gap=3)
        canvas.art(icons.icon(animal), face.square())
        canvas.name(
            name, Area.around(label.cx, label.cy, label.w, 29), min(24, cell.w / 6), align="left"
        )
    return True


@paint.register
def _letters(picture: Letters, canvas: Canvas) -> None:
    field, rest = canvas.stage.split_top(46 if canvas.compact else 62, gap=6)
    canvas.card(field, PAPER if picture.name else CARD, field.h / 3)
    if picture.name or canvas.touch:
        canvas.write(f"{picture.name}_", field.inset(14, 0), 48, NIGHT if picture.name else PAPER)
    else:
        canvas.write(picture.hint, field.inset(14, 0), 30, GOLD)

    if canvas.touch:
        keys = rest.grid(len(picture.letters), _squarest(len(picture.letters), rest), gap=3)
        for letter, key in zip(picture.letters, keys, strict=True):
            canvas.card(key, CHOSEN, 8)
            _letter(picture, letter, key, canvas)
        return
    groups, count = picture.groups, len(picture.buttons)
    is_wide = canvas.compact or len(picture.letters) > 9 * count
    cells = rest.grid(count, (count + 1) // 2 if is_wide else count, gap=6)
    for (button, letters), cell in zip(groups.items(), cells, strict=False):
        colour = SEAT_COLOURS[button.seat] if button.seat else CONTROL_COLOURS[button]
        canvas.card(cell, _ground(colour), 16, colour)
        canvas.spot(cell, button)
        inside = cell.inset(6)
        key, room = inside.split_left(38, gap=2) if is_wide else inside.split_bottom(58, gap=2)
        canvas.art(icons.sign(button), key.square(52))
        for letter, place in zip(letters, _cells(len(letters), room, 110), strict=True):
            _letter(picture, letter, place, canvas)


def _letter(picture: Letters, letter: str, area: Area, canvas: Canvas) -> None:
    canvas.spot(area, *picture.presses_for(letter))
    if letter == " ":
        canvas.art(icons.plain(_SPACE, PAPER), area.square(min(area.w, area.h) * 0.6))
    else:
        canvas.write(letter, area, min(area.w, area.h) * 0.8)
