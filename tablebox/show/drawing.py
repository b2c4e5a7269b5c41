"""Draws the pictures that belong to no one game."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import inf, pi, sin
from random import Random

from tablebox.presses import Button, Millis, Seat
from tablebox.scene.pictures import (
    BeforeAndNow,
    Cards,
    Corners,
    Correction,
    Dial,
    Notice,
    Poster,
    Row,
    Rows,
    Scores,
    Seats,
    Sheet,
    Sign,
    Swatch,
    Ways,
    ranking,
)
from tablebox.scene.scene import PARTY
from tablebox.scene.text import COLOUR_NAMES
from tablebox.show import icons, lights
from tablebox.show.canvas import SMALLEST_TEXT, Area, Canvas, Role, paint
from tablebox.show.palette import CARD, GOLD, LINE, MIST, NIGHT, PAPER, SEAT_COLOURS, mix
from tablebox.show.shapes import arc, disc, slab, turned
from tablebox.show.sprites import Art

CHOSEN = mix(CARD, LINE, 0.45)
_HALO = Area(0, 0, 280, 280)


@paint.register
def _rows(picture: Rows, canvas: Canvas) -> None:
    column = canvas.stage
    if picture.scores:
        width, gap = (112, 6) if canvas.compact else (224, 14)
        panel, column = column.split_left(width, gap)
        score_panel(picture.scores, panel, canvas)
    elif not canvas.compact:
        panel, column = column.split_left(224, gap=14)
        canvas.art(icons.dot(CARD), panel.square(220), Role.GROUND)
        canvas.art(icons.sign(picture.rows[picture.cursor].sign), panel.square(136))
    row_list(picture, column, canvas)


def row_list(picture: Rows, column: Area, canvas: Canvas, previews: bool = False) -> None:
    """With `previews`, a click only brings the cursor to a row, and a second one chooses it."""
    rail, column = column.split_right(8, gap=6 if canvas.compact else 10)
    tall = 58 if canvas.touch else 52 if canvas.compact else 56
    shown = picture.in_sight(max(3, int(column.h // tall)))
    if canvas.compact:
        # The help under the list changes the stage's height, which must not move the rows.
        column = column._replace(h=min(column.h, tall * len(shown)))
    for index, area in zip(shown, column.rows(len(shown), tall + 8, gap=2), strict=True):
        presses = choosing(index, picture.cursor)
        canvas.spot(area, *(previews and presses[:-1]) or presses)
        _row(picture.rows[index], index == picture.cursor, area, canvas)
    if len(shown) < len(picture.rows):
        scroll_bar(shown, len(picture.rows), len(shown), rail._replace(h=column.h), canvas)


def scroll_bar(shown: range, count: int, leap: int, area: Area, canvas: Canvas) -> None:
    """Shows which part of a menu is in sight. A click on either half moves by `leap` rows."""
    rail = area.inset(0, 6)
    step = rail.h / count
    canvas.card(rail, CARD, 4)
    for half, button in zip(
        rail.inset(-6, 0).rows(2, rail.h), (Button.RAISE, Button.SKIP), strict=True
    ):
        canvas.spot(half, *[button] * leap)
    canvas.card(
        Area(rail.x, rail.y + step * shown[0], 8, step * len(shown)), MIST, 4, role=Role.LOOSE
    )


def _row(row: Row, chosen: bool, area: Area, canvas: Canvas) -> None:
    if chosen:
        canvas.card(area, CHOSEN, 18, edge=PAPER)
    elif canvas.touch:
        canvas.card(area.inset(0, 1), CARD, 18)
    margin = 10 if canvas.compact else 15
    inside = area.inset(margin, max(0, min(5, area.h / 2 - canvas.line_height())))
    sign, words = inside.split_left(34, gap=margin - 3)
    canvas.art(icons.sign(row.sign), sign.square())
    size = 26 if canvas.compact else 28
    if row.value:
        is_full = canvas.width(row.label, size) + canvas.width(row.value, size) > 1.3 * words.w
        width = min(canvas.width(row.value, 20 if is_full else size) + 2, 170)
        value, words = words.split_right(width, gap=8)
        canvas.write(row.value, value, 20 if is_full else size, GOLD, "right")
    canvas.write(row.label, words, size, PAPER if chosen else MIST, "left")


def choosing(index: int, cursor: int) -> tuple[Button, ...]:
    """The presses that move the cursor to a row and choose it."""
    steps = index - cursor
    return *[Button.SKIP if steps > 0 else Button.RAISE] * abs(steps), Button.YES


def score_panel(scores: Mapping[Seat, int | str], area: Area, canvas: Canvas) -> None:
    """Each seat's shape and score, in one column or two."""
    canvas.card(area, CARD, area.w / 9)
    seats = list(scores)
    across = 1 if len(seats) <= 4 or canvas.compact else 2
    lines = area.inset(9, area.w / 22).rows(-(-len(seats) // across), 84)
    cells = [cell for line in lines for cell in line.columns(across, 190)]
    for seat, cell in zip(seats, cells, strict=False):
        side = min(cell.h * 0.88, cell.w * 0.38)
        canvas.art(icons.mascot(seat), Area.around(cell.x + side / 2 + 2, cell.cy, side))
        digits = Area(cell.x + side + 6, cell.cy - side * 0.36, cell.w - side - 9, side * 0.72)
        canvas.number(scores[seat], digits, align="right" if across == 1 else "left")


@paint.register
def _cards(picture: Cards, canvas: Canvas) -> None:
    stage, count = canvas.stage.inset(0, 2 * canvas.compact), len(picture.rows)
    across = count if stage.w / count >= 160 else min(4, (count + 1) // 2)
    # Two rows are in sight, and the cursor is in the lower one once it has left the first.
    first = max(0, picture.cursor // across - 1) * across
    shown = range(first, min(count, first + 2 * across))
    if len(shown) < count:
        rail, stage = stage.split_right(8, gap=6)
        scroll_bar(shown, count, across, rail, canvas)
    block = Area.around(stage.cx, stage.cy, min(stage.w, 342 * across), stage.h)
    cells = block.grid(len(shown), across, gap=5 if canvas.compact else 12)
    # The chosen card stands out by its size, where the others can spare some.
    shrink = 0 if cells[0].w < 160 else 0.03 if canvas.compact or across < count else 0.07
    for index, cell in zip(shown, cells, strict=True):
        row, chosen = picture.rows[index], index == picture.cursor
        card = cell if chosen else cell.inset(cell.w * shrink, cell.h * shrink * 1.5)
        radius = min(30, card.h / 6)
        canvas.card(card, CHOSEN if chosen else CARD, radius, PAPER if chosen else None)
        canvas.spot(cell, *choosing(index, picture.cursor))
        inside = card.inset(card.w / 22, card.h / 20)
        wraps = (
            " " in canvas.language.say(row.label) and canvas.width(row.label, 16) > inside.w * 1.1
        )
        label, sign = inside.split_bottom(max(2 * canvas.line_height() * wraps, 28, card.h * 0.24))
        side = min(sign.w, sign.h) * (0.92 if chosen else 0.8)
        canvas.art(icons.sign(row.sign), sign.square(side))
        canvas.write(row.label, label, 38 if chosen else 28, PAPER if chosen else MIST)


@paint.register
def _seats(picture: Seats, canvas: Canvas) -> None:
    stage, count = ways(picture.ways, canvas), len(picture.seats)
    across = count if count <= 4 else (count + 1) // 2
    block = Area.around(stage.cx, stage.cy, min(stage.w, 204 * across), stage.h)
    if count <= 4:
        block = Area.around(block.cx, block.cy, block.w, min(block.h, block.w / across + 10))
    for seat, cell in zip(picture.seats, block.grid(count, across), strict=True):
        lit = seat in picture.picked or seat == picture.cursor
        canvas.spot(cell, Button.of(seat))
        button = seat_with_name(seat, lit, cell, canvas)
        if seat in picture.picked:
            side = 32 if canvas.compact else 40
            place = Area.around(min(button.right, cell.right - side / 2), button.y + side / 2, side)
            badge(picture.picked.index(seat) + 1, place, canvas)


def seat_with_name(seat: Seat, lit: bool, cell: Area, canvas: Canvas) -> Area:
    """Draws a seat's button, and returns its place. Where room is short, a colour needs no name."""
    name, rest = canvas.language.name(seat), cell.inset(4, 2)
    if cell.h >= 110 or name != canvas.language.say(COLOUR_NAMES[seat]):
        label, rest = cell.inset(4, 1).split_bottom(26 if canvas.compact else 33)
        canvas.name(name, label, 22, PAPER if lit else MIST)
    button = rest.square(min(150, rest.w * 0.76))
    canvas.art(icons.seat_button(seat, lit), button, Role.LOOSE)
    return button


def any_of(seats: Sequence[Seat], area: Area, canvas: Canvas) -> None:
    """Draws "your colour", as the shapes of those who may press."""
    for seat, cell in zip(seats, area.grid(len(seats), 2 if len(seats) <= 4 else 3), strict=True):
        canvas.art(icons.shape(seat), cell.square().inset(1))


def ways(picture: Ways, canvas: Canvas) -> Area:
    """Draws the ways to play, if there are any, and returns the rest of the stage."""
    if not picture.ways:
        return canvas.stage
    column, rest = canvas.stage.split_left(92 if canvas.compact else 200, gap=6)
    for index, (way, card) in enumerate(
        zip(picture.ways, column.rows(len(picture.ways), 92, 4), strict=True)
    ):
        chosen = index == picture.chosen
        canvas.card(card, CHOSEN if chosen else CARD, 16, PAPER if chosen else None)
        sign = card.inset(8, 5)
        if not canvas.compact:
            sign, words = sign.split_left(66, gap=6)
            canvas.write(way.label, words, 22, PAPER if chosen else MIST)
        canvas.art(icons.sign(way.sign), sign.square())
    canvas.spot(column, Button.SKIP)
    return rest


def badge(number: int, area: Area, canvas: Canvas) -> None:
    canvas.art(icons.dot(PAPER), area, Role.GROUND)
    canvas.number(number, area.inset(area.w * 0.18, area.h * 0.24), NIGHT)


@paint.register
def _poster(picture: Poster, canvas: Canvas) -> None:
    line = canvas.stage
    if picture.page:
        index, count = picture.page
        dots, line = line.split_bottom(22)
        for each, cell in enumerate(dots.columns(count, 28)):
            side, colour = (18, PAPER) if each == index else (10, LINE)
            canvas.art(icons.dot(colour), cell.square(side), Role.LOOSE)
    if picture.words:
        words, line = line.split_bottom(max(76, line.h / 3), gap=4)
        canvas.write(picture.words, words.inset(line.w / 40, 0), 28 if canvas.compact else 34)
    else:
        line = line.inset(0, line.h / 12)
    shares = [0.5 if sign == "→" else 1.0 for sign in picture.signs]
    unit = min(line.h * 1.1, line.w / sum(shares))
    x = line.cx - unit * sum(shares) / 2
    for sign, share in zip(picture.signs, shares, strict=True):
        cell = Area.around(x + unit * share / 2, line.cy, unit * (share - 0.11))
        if isinstance(sign, Sign):
            canvas.art(icons.sign(sign), cell)
            if isinstance(sign, Button) and not picture.page:  # in a guide it is only a picture
                canvas.spot(cell, sign)
        elif sign == "→":
            canvas.art(icons.arrow(), cell)
        else:
            canvas.number(sign, cell.inset(0, cell.h * 0.16), GOLD)
        x += unit * share


@paint.register
def _dial(picture: Dial, canvas: Canvas) -> None:
    stage = canvas.stage.inset(0, 4)
    middle = stage.inset(stage.w * 0.28, 0)
    canvas.card(middle, CHOSEN, 30, edge=PAPER)
    canvas.spot(middle, Button.YES)
    sign, value = middle.inset(16, middle.h / 16).split_top(middle.h * 0.34, gap=middle.h / 20)
    canvas.art(icons.sign(picture.sign), sign.square())
    canvas.write(picture.value, value, 96, GOLD)
    sides = stage.inset(0, stage.h * 0.16)
    for button, words, (card, _) in (
        (Button.NO, picture.less, sides.split_left(stage.w * 0.26)),
        (Button.RAISE, picture.more, sides.split_right(stage.w * 0.26)),
    ):
        canvas.card(card, CARD, 26)
        canvas.spot(card, button)
        key, value = card.inset(4, card.h / 12).split_top(card.h * 0.38, gap=4)
        canvas.art(icons.key(button), key.square())
        canvas.write(words, value, 40, MIST)


@paint.register
def _correction(picture: Correction, canvas: Canvas) -> None:
    rows = canvas.stage.inset(0, 4).rows(len(picture.scores), 170, 12)
    for (seat, (old, new)), row in zip(picture.scores.items(), rows, strict=True):
        card = Area(0, 0, 600, 150)
        zoomed = canvas.zoomed(card, row)
        zoomed.card(card, CARD, 26)
        zoomed.art(icons.mascot(seat), Area.around(76, card.cy, 116))
        zoomed.number(old, Area.around(210, card.cy, 130, 80), MIST)
        zoomed.number(f"{new - old:+}", Area.around(336, card.cy - 24, 110, 40), GOLD)
        zoomed.art(icons.arrow(), Area.around(336, card.cy + 28, 52))
        zoomed.number(new, Area.around(490, card.cy, 180, 96))


@paint.register
def _before_and_now(picture: BeforeAndNow, canvas: Canvas) -> None:
    """A card for each answer, with the seats in the same places. What differs is gold."""
    cards = canvas.stage.inset(0, 2).columns(2, 400, gap=8 if canvas.compact else 20)
    for (button, title, scores), card in zip(picture.sides, cards, strict=True):
        canvas.card(card, CARD, 22)
        canvas.spot(card, button)
        top, body = card.inset(10, 6).split_top(40 if canvas.compact else 54, gap=2)
        width = min(top.w, top.h + 10 + canvas.width(title, 32) + 4)
        key, words = Area.around(top.cx, top.cy, width, top.h).split_left(top.h, gap=10)
        canvas.art(icons.key(button), key.inset(3))
        canvas.write(title, words, 32, align="left")
        across = 1 if len(scores) <= 3 else 2
        lines = body.rows(-(-len(scores) // across), 90) if scores else []
        cells = [cell for line in lines for cell in line.columns(across, 180, gap=8)]
        for seat, cell in zip(scores, cells, strict=False):
            differs = picture.before.get(seat) != picture.now.get(seat)
            side = min(cell.h * 0.88, cell.w * 0.38)
            canvas.art(icons.mascot(seat), Area.around(cell.x + side / 2 + 2, cell.cy, side))
            digits = Area(
                cell.x + side + 10, cell.cy - side * 0.33, cell.w - side - 12, side * 0.66
            )
            canvas.number(scores[seat], digits, GOLD if differs else MIST, "left")


@paint.register
def _swatch(picture: Swatch, canvas: Canvas) -> None:
    canvas = canvas.zoomed(Area(0, 0, 768, 230), canvas.stage)
    canvas.number(picture.lit, Area.around(384, 60, 400, 110), GOLD)
    strip = Area(0, 150, 768, 76)
    canvas.card(strip, CARD, 24)
    for index, cell in enumerate(strip.inset(16).columns(picture.length, 60)):
        colour = lights.colour_of(picture.tint) if index < picture.lit else NIGHT
        canvas.card(cell.inset(cell.w * 0.12, 0), colour, 8, role=Role.LOOSE)


@paint.register
def _notice(picture: Notice, canvas: Canvas) -> None:
    sign, column = canvas.stage.split_left(56 if canvas.compact else 200, gap=14)
    canvas.art(icons.sign(picture.sign), sign.square(170))
    gaps = 8 * (len(picture.paragraphs) - 1)
    room = column._replace(h=column.h - gaps)
    for size in (28, 24, 20, SMALLEST_TEXT):
        if sum(canvas.heights(picture.paragraphs, room._replace(h=inf), size)) <= room.h:
            break
    heights = canvas.heights(picture.paragraphs, room, size)
    column = column.inset(0, (room.h - sum(heights)) / 2)
    for words, height in zip(picture.paragraphs, heights, strict=True):
        place, column = column.split_top(height, gap=8)
        canvas.write(words, place, size, align="left")


@paint.register
def _sheet(picture: Sheet, canvas: Canvas) -> None:
    rest, size = canvas.stage, SMALLEST_TEXT if canvas.compact else 24
    times = max((canvas.width(time, size) for time, _ in picture.entries), default=0) + 16
    column = rest.split_left(times, gap=12)[1].split_right(6)[1]
    heights = canvas.heights([words for _, words in picture.entries], column, size)
    padding = min(16, (rest.h - sum(heights)) / max(1, len(heights)))
    for index, ((time, words), height) in enumerate(zip(picture.entries, heights, strict=True)):
        line, rest = rest.split_top(height + padding)
        if index % 2 == 0 and padding > 2:
            canvas.card(line, CARD, 6)
        if time:
            canvas.write(time, line._replace(w=times), size, MIST, "right")
        canvas.write(words, line._replace(x=column.x, w=column.w), size, align="left")


@cache
def rays() -> Art:
    ray = (((0.0, 0.0), *arc(0, 0, 1, -7.5, 7.5, every=2.5)),)
    rays = tuple(turned(ray, 30 * step)[0] for step in range(12))
    return Art(((disc(), CARD), (rays, CHOSEN)))


@paint.register
def _scores(picture: Scores, canvas: Canvas) -> None:
    stage = canvas.stage
    left, table = stage.split_left(stage.w * (0.36 if canvas.compact else 0.43), gap=10)
    if picture.scores:
        winners, away, clocks = picture.winners, picture.away, picture.clocks
        standings(
            picture.scores, table, canvas, winners, away, clocks=clocks, order=picture.ranking
        )
    else:
        left = stage
    halo(picture, left, canvas)


def halo(picture: Scores, area: Area, canvas: Canvas) -> None:
    """The winners with their crowns, or the game's icon."""
    canvas = canvas.zoomed(_HALO, area.inset(4, 0))
    canvas.art(rays() if picture.winners else icons.dot(CARD), _HALO, Role.GROUND)
    if not picture.winners:
        canvas.art(icons.icon(picture.icon), _HALO.inset(54))
    elif picture.party_since is None:
        _winners(picture.winners, _HALO, 0, canvas)
    else:
        since = picture.party_since

        def party(frame: Canvas, now: Millis) -> None:
            age = now - since
            _winners(picture.winners, _HALO, 14 * abs(sin(pi * age / 600)), frame)
            if age < PARTY:
                _confetti(age, frame)

        canvas.live(party, since + PARTY)


def standings(
    scores: Mapping[Seat, int],
    area: Area,
    canvas: Canvas,
    winners: tuple[Seat, ...] = (),
    away: tuple[Seat, ...] = (),
    up: Seat | None = None,
    clocks: Mapping[Seat, str] | None = None,
    order: list[Seat] | None = None,
) -> None:
    """A row for each seat, in `order` or else the leader first. It is the turn of `up`."""
    across = 1 if area.h / len(scores) >= canvas.line_height() + 3 else 2
    if area.w > 5 * area.h:
        across = 2 if len(scores) in (2, 4) else 3
    down, gap = -(-len(scores) // across), 2 if canvas.compact else 4
    rows = [row for each in area.columns(across, inf, gap) for row in each.rows(down, 64, gap)]
    shown: dict[Seat, int | str] = {**scores, **(clocks or {})}
    digits = max(len(str(score)) for score in shown.values())
    for seat, row in zip(order or ranking(scores, away, winners), rows, strict=False):
        won, ink = seat in winners, MIST if seat in away else PAPER
        colour = NIGHT if seat in away else CHOSEN if won or seat == up else CARD
        canvas.card(row, colour, min(14, row.h / 4), SEAT_COLOURS[seat] if seat == up else None)
        tall = min(row.h, row.w / 4.5)
        shape, rest = row.inset(tall / 5, 0).split_left(tall * 0.72, gap=tall / 5)
        canvas.art(icons.shape(seat), shape.square())
        score, rest = rest.split_right(tall * 0.46 * digits + 2, gap=6)
        score = Area.around(score.cx, score.cy, score.w, tall * 0.56)
        canvas.number(shown[seat], score, GOLD if won else ink, "right")
        if won and across == 1:
            crown, rest = rest.split_right(34, gap=4)
            canvas.art(icons.crown(), Area.around(crown.cx, crown.cy, 32, 21))
        canvas.name(canvas.language.name(seat), rest, min(30, tall * 0.66), ink, "left")


def _winners(winners: tuple[int, ...], halo: Area, jump: float, canvas: Canvas) -> None:
    across = 1 if len(winners) == 1 else 2 if len(winners) <= 4 else 3
    rows = [winners[start : start + across] for start in range(0, len(winners), across)]
    side = min(172, 236 / across, 170 / len(rows))
    for row, line in zip(rows, halo.rows(len(rows), side * 1.3), strict=True):
        for seat, cell in zip(row, line.columns(len(row), side + 4), strict=True):
            body = Area(cell.cx - side / 2, cell.bottom - side - jump, side, side)
            canvas.art(icons.mascot(seat), body, Role.LOOSE)
            hat = Area.around(body.cx, body.y - side * 0.09, side * 0.52, side * 0.34)
            canvas.art(icons.crown(), hat, Role.LOOSE)


@cache
def _scrap(seat: int, twist: int) -> Art:
    return Art(((turned(slab(-0.8, -0.42, 0.8, 0.42), 30 * twist), SEAT_COLOURS[seat]),))


@cache
def _scatter() -> list[tuple[float, float, float]]:
    luck = Random(1).random  # the same every time, so that a frame depends on its time alone
    return [(luck(), luck(), luck()) for _ in range(36)]


def _confetti(age: Millis, canvas: Canvas) -> None:
    for index, (across, wait, weight) in enumerate(_scatter()):
        fall = (age - 2800 * wait) / (2000 + 1000 * weight)
        if 0 < fall < 1:
            x = 24 + 232 * across + 14 * sin(9 * fall + index)
            art = _scrap(index % 8 + 1, (index + age // 120) % 6)
            canvas.art(art, Area.around(x, 10 + (_HALO.h - 20) * fall, 20), Role.LOOSE)


@paint.register
def _corners(picture: Corners, canvas: Canvas) -> None:
    _marks(canvas.screen, 24 if canvas.compact else 56, canvas)
    # A small television, to show which corners are meant.
    canvas = canvas.zoomed(Area(0, -10, 340, 260), canvas.stage)
    for part in (Area(150, 190, 40, 40), Area(100, 222, 140, 18), Area(0, 0, 340, 204)):
        canvas.card(part, MIST, 9, role=Role.LOOSE)
    glass = Area(12, 12, 316, 180)
    canvas.card(glass, NIGHT, 6)
    _marks(glass.inset(8), 42, canvas)
    canvas.write(picture.margin, glass.inset(44, 30), 64)


def _marks(area: Area, length: float, canvas: Canvas) -> None:
    for width, height in ((length, length / 8), (length / 8, length)):
        for x in (area.x, area.right - width):
            for y in (area.y, area.bottom - height):
                canvas.card(Area(x, y, width, height), GOLD, 3, role=Role.LOOSE)
