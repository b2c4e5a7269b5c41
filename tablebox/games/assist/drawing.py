"""Draws the pictures and icons of Assist."""

from functools import cache, partial
from math import pi, sin

from tablebox.games.assist.rules import Phase
from tablebox.games.assist.scenes import PAYING_OUT, Pot
from tablebox.games.assist.settings import AssistIcon
from tablebox.presses import Button, Millis, Seat
from tablebox.scene.pictures import Icon
from tablebox.show import icons
from tablebox.show.canvas import Area, Canvas, Role, paint
from tablebox.show.drawing import CHOSEN, any_of, badge
from tablebox.show.palette import (
    ALARM,
    BRASS,
    CARD,
    CONTROL_COLOURS,
    GOLD,
    MIST,
    NIGHT,
    PAPER,
    SEAT_COLOURS,
    mix,
)
from tablebox.show.shapes import MARKS, band, disc, oval, placed, rounded, slab, stroke, turned
from tablebox.show.sprites import Art, Layer

_MATTER = Area(0, 0, 320, 152)
_POT = Area(0, 0, 290, 170)
_HEAP = Area(0, 6, 180, 164)
_NARROW = 150  # a middle that is narrower has room for only one figure above the pot
_FLIGHT: Millis = 600
_BETWEEN_COINS: Millis = 110
_MOST_IN_FLIGHT = 10
_TALLEST_HEAP = 10


@paint.register
def _pot(picture: Pot, canvas: Canvas) -> None:
    stage = canvas.stage
    if picture.limit and canvas.compact:
        line, stage = stage.split_top(canvas.line_height(18))
        canvas.write(picture.limit, line, 18, GOLD)
    cards, middle = _cards(tuple(picture.stacks), stage, canvas.compact)
    for seat, card in cards.items():
        _player(picture, seat, card, canvas)
    if picture.limit and not canvas.compact:
        line, middle = middle.split_top(28, gap=2)
        canvas.write(picture.limit, line, 24, GOLD)

    middle = Area.around(middle.cx, middle.cy, middle.w, min(middle.h, middle.w * 1.3))
    shows_more = picture.phase is Phase.RAISING or (
        picture.has_turns and picture.phase is Phase.TURN
    )
    share = 0.52 if shows_more else 0.68
    pot, top = middle.split_bottom(min(middle.h * share, middle.w * _POT.h / _POT.w), gap=4)
    if picture.phase is Phase.DEAL and not picture.paying_out:
        _deal(picture, middle, canvas)
    else:
        _matter(picture, top, canvas)
        zoomed = canvas.zoomed(_POT, pot)
        if picture.paying_out:
            zoomed.live(partial(_pot_leaving, picture), picture.gained_at + PAYING_OUT)
        else:
            _heap(picture.pot, zoomed)

    if any(picture.gained.values()):
        lands_at = picture.gained_at + _FLIGHT + _BETWEEN_COINS * _MOST_IN_FLIGHT
        heap = pot._replace(w=pot.w * _HEAP.w / _POT.w)
        canvas.live(partial(_coins_in_flight, picture, cards, heap), lands_at)


def _cards(seats: tuple[Seat, ...], area: Area, compact: bool) -> tuple[dict[Seat, Area], Area]:
    """Places the players' cards clockwise, as they sit: up the left side and down the right.

    Returns their places, and the room between them. A compact screen has only two rows of cards,
    so that each is large enough to tap.
    """
    on_left, on_right = len(seats) // 2, len(seats) - len(seats) // 2
    is_doubled = compact and on_right > 2
    width = area.w * (0.385 if is_doubled else 0.31 if compact else 0.285)
    ring = Area.around(area.cx, area.cy, area.w, min(area.h, 176)) if is_doubled else area
    left, right = ring.split_left(width)[0], ring.split_right(width)[0]
    if is_doubled:
        # Each side has four cells, numbered row by row. Those beside the pot are taken last.
        up_the_left = {2: (2, 0), 3: (2, 0, 1), 4: (3, 2, 0, 1)}[on_left]
        places = [left.grid(4, 2)[cell] for cell in up_the_left]
        places += [right.grid(4, 2)[cell] for cell in (0, 1, 3, 2)[:on_right]]
    else:
        gap = 18 if on_right <= 2 and not compact else 0
        tall = right.rows(on_right, 110, gap)[0].h
        places = [*left.rows(on_left, tall, gap)[::-1], *right.rows(on_right, tall, gap)]
    return dict(zip(seats, places, strict=True)), area.inset(width + 6, 0)


@cache
def _no_raise() -> Art:
    return Art(
        (
            (disc(), ALARM),
            (disc(0, 0, 0.78), NIGHT),
            (placed(MARKS[Button.RAISE], 0.62), GOLD),
            (stroke(((-0.6, 0.6), (0.6, -0.6)), 0.2), ALARM),
        )
    )


def _player(picture: Pot, seat: Seat, place: Area, canvas: Canvas) -> None:
    up, card = seat == picture.up, place.inset(2, 2.5)
    canvas.card(card, CHOSEN if up else CARD, 16, edge=SEAT_COLOURS[seat] if up else None)
    canvas.spot(place, Button.of(seat))
    inside = card.inset(card.w / 20, 4)
    name, row = inside.split_top(max(card.h * 0.33, canvas.line_height()))
    if seat in picture.leaders:
        crown, name = name.split_right(min(30, name.w / 4), gap=1)
        canvas.art(icons.crown(), Area.around(crown.cx, crown.cy, crown.w, crown.w * 0.65))
    canvas.name(canvas.language.name(seat), name.inset(1, 0), 22, PAPER if up else MIST, "left")

    row = row.split_bottom(3)[1]
    side = min(row.h, 50, row.w * 0.29)
    shape, row = row.split_left(side, gap=side / 10)
    art = icons.mascot(seat) if up else icons.shape(seat)
    canvas.art(art, shape.square(side if up else side * 0.9))
    if not canvas.compact:
        coin, row = row.split_left(22, gap=4)
        canvas.art(icons.icon(AssistIcon.NEURON), coin.square())
    corner, row = row.split_right(min(side, 44), gap=1)
    digits = Area.around(row.cx, row.cy, row.w, side * 0.72)
    canvas.number(picture.stacks[seat], digits, align="left")
    if isinstance(mark := _mark(picture, seat), int):
        badge(mark, corner.square(), canvas)
    elif mark:
        canvas.art(mark, corner.square())


def _mark(picture: Pot, seat: Seat) -> Art | int | None:
    """What a player's card shows in its corner: a sign, or their place among those who answer."""
    if seat == picture.dealer:
        return icons.icon(AssistIcon.HAT)
    if seat in picture.queue[: picture.answered]:
        return icons.plain(placed(MARKS[Button.NO], 0.8), ALARM)
    if seat in picture.queue and len(picture.queue) > 1:
        return picture.queue.index(seat) + 1
    return _no_raise() if seat == picture.barred else None


def _deal(picture: Pot, area: Area, canvas: Canvas) -> None:
    if picture.to_deal is not None and area.w >= _NARROW:
        line, area = area.split_bottom(min(52, area.w / 5.8), gap=6)
        hands = Area(0, 0, 300, 52)
        zoomed = canvas.zoomed(hands, line)
        for icon, count, hand in zip(
            (AssistIcon.NEURON, Icon.CARDS),
            (picture.to_deal, 3),
            hands.columns(2, 150),
            strict=True,
        ):
            zoomed.art(icons.icon(icon), Area(hand.x + 10, 0, 52, 52))
            zoomed.number(f"×{count}", Area(hand.x + 66, 10, 84, 32), align="left")
    button = area.inset(6).square()
    canvas.button(Button.of(picture.dealer), icons.seat_button(picture.dealer), button)


def _matter(picture: Pot, area: Area, canvas: Canvas) -> None:
    """Draws, above the pot, what is being decided: a turn, a claim, a raise or an answer."""
    phase, up = picture.phase, picture.up
    if phase is Phase.TURN and not picture.has_turns:
        _how_to_win(picture, area, canvas)
        return
    if phase is Phase.EQUALLING:
        subject = icons.icon(Icon.SCALES)
    elif up is None:
        subject = icons.key(Button.YES if phase is Phase.CLAIM else Button.RAISE)
    else:
        subject = icons.mascot(up)
    has_more = up is None or phase in (Phase.ANSWERING, Phase.RAISING, Phase.TURN)
    if area.w < _NARROW or not has_more:
        canvas.art(subject, area.inset(4).square())
        return

    canvas = canvas.zoomed(_MATTER, area)
    left, right = (cell.square() for cell in _MATTER.columns(2, 160))
    canvas.art(subject, left.inset(6))
    if phase is Phase.EQUALLING:
        canvas.number(picture.amount, right.inset(0, 18))
    elif up is None:
        canvas.number("?", right.inset(0, 12))
    elif phase is Phase.ANSWERING:
        canvas.art(icons.icon(Icon.ANSWER), right.inset(10))
    elif phase is Phase.RAISING:
        canvas.number(picture.amount, Area(right.x, right.y + 4, right.w, right.h - 58))
        canvas.art(icons.icon(AssistIcon.NEURON), Area.around(right.cx - 26, right.bottom - 23, 44))
        canvas.art(icons.arrow(90), Area.around(right.cx + 26, right.bottom - 23, 44))
    else:
        _what_to_press(right.moved(10, 0), canvas)


def _how_to_win(picture: Pot, area: Area, canvas: Canvas) -> None:
    """Draws a right guess and its two presses, or the seat that has pressed and what may follow."""
    canvas = canvas.zoomed(Area(0, 0, 300, 84), area)
    first, second, third = Area(0, 0, 84, 84), Area(126, 0, 84, 84), Area(216, 0, 84, 84)
    canvas.art(icons.arrow(), Area(89, 26, 32, 32))
    if picture.up:
        canvas.art(icons.mascot(picture.up), first)
        canvas.art(icons.key(Button.YES), second.inset(4))
        canvas.art(icons.key(Button.RAISE), third.inset(4))
    else:
        canvas.art(icons.icon(Icon.BULB), first)
        any_of([seat for seat in picture.stacks if seat != picture.dealer], second, canvas)
        canvas.art(icons.key(Button.YES), third.inset(4))


def _what_to_press(area: Area, canvas: Canvas) -> None:
    """Draws the reminder to press » after a question, and ✓ or ✗ only after a guess."""
    keys = {Icon.QUESTION: (Button.SKIP,), Icon.ANSWER: (Button.YES, Button.NO)}
    for (icon, buttons), row in zip(keys.items(), area.rows(2, 54, 10), strict=True):
        side = min(44, row.h)
        canvas.art(icons.icon(icon), Area.around(row.x + 6, row.cy, side))
        canvas.art(icons.arrow(), Area.around(row.x + 41, row.cy, 20))
        for index, button in enumerate(buttons):
            canvas.button(
                button, icons.key(button), Area.around(row.x + 74 + 42 * index, row.cy, 39)
            )


def _pot_leaving(picture: Pot, canvas: Canvas, now: Millis) -> None:
    pot = picture.gained[picture.dealer]
    gone = (now - picture.gained_at) / (_BETWEEN_COINS * min(pot or 1, _MOST_IN_FLIGHT))
    _heap(pot, canvas, 1 - min(1, gone))


def _heap(coins: int, canvas: Canvas, share: float = 1) -> None:
    """Draws the pot. Coins shrink only once the heap fills its area, so that it is seen to grow."""
    base = next((n for n in range(1, _TALLEST_HEAP) if n * (n + 1) // 2 >= coins), _TALLEST_HEAP)
    side = min(_HEAP.h / (0.72 * max(3, base) + 0.28), _HEAP.w / (0.95 * base + 0.05))
    places = [
        Area.around(
            _HEAP.cx + (slope - row / 2 - (base - 1) / 2) * side * 0.95,
            _HEAP.bottom - side * (0.5 + 0.72 * row),
            side,
        )
        # New coins climb one slope, so that the heap never gets lower.
        for slope in range(base)
        for row in range(slope + 1)
    ][:coins]
    for place in sorted(places[: round(len(places) * share)], key=lambda place: place.y):
        canvas.art(icons.icon(AssistIcon.NEURON), place, Role.LOOSE)
    canvas.number(coins, Area(_HEAP.right + 4, 76, 106, 84), GOLD)


def _coins_in_flight(
    picture: Pot, cards: dict[Seat, Area], heap: Area, canvas: Canvas, now: Millis
) -> None:
    side = 30 if canvas.compact else 44
    for seat, gained in picture.gained.items():
        for coin in range(min(abs(gained), _MOST_IN_FLIGHT)):
            flown = (now - picture.gained_at - coin * _BETWEEN_COINS) / _FLIGHT
            if 0 < flown < 1:
                eased = flown * flown * (3 - 2 * flown)
                out = eased if gained > 0 else 1 - eased
                x = heap.cx + (cards[seat].cx - 20 - heap.cx) * out
                y = heap.cy + (cards[seat].cy + 16 - heap.cy) * out - side * sin(pi * flown)
                canvas.art(icons.icon(AssistIcon.NEURON), Area.around(x, y, side), Role.LOOSE)


def _hat() -> tuple[Layer, ...]:
    top = rounded(((-0.66, -0.9), (0.66, -0.9), (0.54, 0.6), (-0.54, 0.6)), 0.16)
    return ((top, *slab(-1, 0.56, 1, 0.86)), PAPER), (slab(-0.58, 0.16, 0.58, 0.5, 0.02), BRASS)


def _neuron() -> tuple[Layer, ...]:
    letter = stroke(((-0.27, 0.34), (-0.27, -0.34), (0.27, 0.34), (0.27, -0.34)), 0.19)
    return (
        (disc(), BRASS),
        (disc(0, -0.03, 0.9), GOLD),
        (band(0, -0.03, 0.72, 0.07, 190, 280), mix(GOLD, PAPER, 0.7)),
        (placed(letter, 1, 0, -0.03), mix(BRASS, NIGHT, 0.35)),
    )


def _six_words() -> tuple[Layer, ...]:
    """A blue card with six lines, of which the third is marked."""
    lines = [stroke(((-0.42, y), (0.42, y)), 0.12) for y in (0.27 * n - 0.675 for n in range(6))]
    return (
        (slab(-0.74, -1, 0.74, 1, 0.2), CONTROL_COLOURS[Button.SKIP]),
        (slab(-0.9, -0.27, 0.9, 0, 0.12), GOLD),
        (tuple(part for line in lines for part in line), NIGHT),
    )


def _mask() -> tuple[Layer, ...]:
    left = ((-0.3, -0.5), (-1.1, -0.66), (-0.92, 0.4), (-0.36, 0.6))
    outline = (*left, (0, 0.22), *((-x, y) for x, y in reversed(left)), (0, -0.34))
    eyes = turned(oval(-0.46, 0.1, 0.26, 0.17), 14) + turned(oval(0.46, 0.1, 0.26, 0.17), -14)
    return ((rounded(outline, 0.28),), PAPER), (eyes, NIGHT)


def _heap_icon() -> tuple[Layer, ...]:
    places = ((0, -0.42), (-0.48, 0.36), (0.48, 0.36))
    return tuple(
        (placed(figure, 0.52, x, y), colour) for x, y in places for figure, colour in _neuron()
    )


icons.add(
    {
        AssistIcon.NEURON: _neuron,
        AssistIcon.HAT: _hat,
        AssistIcon.SIX_WORDS: _six_words,
        AssistIcon.MASK: _mask,
        AssistIcon.HEAP: _heap_icon,
    }
)
