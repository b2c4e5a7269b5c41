"""Draws the pictures and icons of Junior Alias."""

from collections.abc import Mapping
from functools import cache, partial
from math import inf, pi, sin

from tablebox.games.alias.rules import Marks
from tablebox.games.alias.scenes import (
    Buzzed,
    Guessers,
    Hourglass,
    LastWord,
    PawnMove,
    Stolen,
    Sum,
    Track,
)
from tablebox.games.alias.settings import AliasIcon
from tablebox.presses import Button, Millis, Seat
from tablebox.scene.pictures import Icon
from tablebox.scene.text import text
from tablebox.show import icons, running_sand
from tablebox.show.canvas import Area, Canvas, Role, paint
from tablebox.show.drawing import badge, rays, standings
from tablebox.show.frame import Colour
from tablebox.show.palette import (
    CARD,
    CONTROL_COLOURS,
    GOLD,
    LINE,
    MIST,
    NIGHT,
    PAPER,
    SEAT_COLOURS,
    mix,
)
from tablebox.show.shapes import MARKS, arc, disc, oval, placed, rounded, slab, stroke
from tablebox.show.sprites import Art, Layer

_HOP: Millis = 240
_ALL_HOPS: Millis = 2400
_MOST_TOKENS = 60


@paint.register
def _track(picture: Track, canvas: Canvas) -> None:
    stage = canvas.stage
    left, lanes = stage.split_left(stage.w * (0.37 if canvas.compact else 0.32), gap=stage.w / 44)
    _team_up(picture, left, canvas)
    if picture.pawn:
        share = 0.3 if len(picture.positions) <= 4 else 0.23
        move, lanes = lanes.split_top(min(86, lanes.h * share), gap=4)
        _pawn_move(picture.pawn, move, canvas)
    widest = max(canvas.width(canvas.language.name(seat), 24) for seat in picture.positions)
    across = 2 if canvas.compact and len(picture.positions) > 6 else 1
    down = -(-len(picture.positions) // across)
    places = [lane for each in lanes.columns(across, inf, 8) for lane in each.rows(down, 92)]
    for seat, lane in zip(picture.positions, places, strict=False):
        if not canvas.compact:
            name, lane = lane.split_left(min(lanes.w / 3, widest + 10))
            ink = PAPER if seat == picture.team else MIST
            canvas.name(canvas.language.name(seat), name, 24, ink, "right")
        _lane(picture, seat, lane, canvas)


def _team_up(picture: Track, area: Area, canvas: Canvas) -> None:
    """Draws the team's button or its countdown, and under it who explains."""
    sand, colour = picture.countdown, SEAT_COLOURS[picture.team]
    (lines,) = canvas.heights([picture.explainer], area.inset(10, 0)._replace(h=76))
    card, rest = area.split_bottom(max(62, lines + 12) if canvas.compact else 86, gap=6)
    button = rest.square()
    if sand is None:
        canvas.button(Button.of(picture.team), icons.seat_button(picture.team), button)
    else:
        canvas.art(icons.dot(colour), button, Role.GROUND)
        digits = button.inset(button.w * 0.2, button.h * 0.22)
        running_sand.each_second(
            sand, canvas, lambda frame, now: frame.number(max(1, sand.seconds(now)), digits, NIGHT)
        )
    canvas.card(card, CARD, card.h / 4, edge=colour)
    words = card.inset(10, 6)
    if picture.player:
        face, words = words.split_left(min(words.h, words.w * 0.4), gap=6)
        canvas.art(icons.icon(picture.player.picture), face.square())
        if canvas.compact:
            canvas.name(picture.player.name, words, 32)
            return
    elif not canvas.compact:
        icon, words = words.split_left(62, gap=6)
        canvas.art(icons.icon(AliasIcon.EXPLAINER), icon.square())
    canvas.write(picture.explainer, words, 32)


def _pawn_move(pawn: PawnMove, area: Area, canvas: Canvas) -> None:
    """The team's pawn, an arrow and the number of its space, and the same in words if they fit."""
    canvas.card(area, CARD, area.h / 4)
    signs = area.inset(8, area.h / 10)
    if not canvas.compact:
        signs, words = signs.split_left(signs.h * 3, gap=12)
        canvas.write(pawn.words, words._replace(y=area.y + 3, h=area.h - 6), 30, align="left")
    _pawn_to(pawn, signs, canvas)


def _pawn_to(pawn: PawnMove, area: Area, canvas: Canvas) -> None:
    canvas, colour = canvas.zoomed(Area(0, 0, 330, 110), area), SEAT_COLOURS[pawn.team]
    canvas.art(pawn_art(colour), Area(0, 0, 110, 110))
    canvas.art(icons.arrow(), Area(108, 27, 56, 56))
    space = Area(180, 0, 150, 110)
    canvas.card(space, colour, 20)
    canvas.number(pawn.space, space.inset(10, 18), NIGHT)


def _lane(picture: Track, seat: Seat, lane: Area, canvas: Canvas) -> None:
    start = picture.hop_from.get(seat, picture.positions[seat])
    hops = picture.positions[seat] - start
    lasts = min(_ALL_HOPS, _HOP * abs(hops))
    side = min(44 if canvas.compact else 56, lane.h - 3)
    digits, rest = lane.split_right(46 if canvas.compact else 58, gap=4)
    digits = Area.around(digits.cx, digits.cy, digits.w, min(36, side * 0.7))
    flag, rest = rest.split_right(min(24 if canvas.compact else 32, side))
    canvas.art(icons.icon(Icon.FLAG), flag.square())
    end = min(11, side / 4)  # the radius of the road's ends
    road = Area(rest.x + 8 + side / 2, lane.cy - end, rest.w - side - 8, 2 * end)
    canvas.card(road.inset(-end, 0), CARD, end, role=Role.LOOSE)
    if end > 8:  # a thinner road has no room for its dots
        canvas.art(_spaces(picture.finish), road.inset(-end, 0), Role.LOOSE)

    def pawn(frame: Canvas, now: Millis) -> None:
        done = hops * min(1, max(0, (now - picture.hop_at) / lasts)) if lasts else 0
        x = road.x + road.w * min(1, (start + done) / picture.finish)
        trail = road._replace(w=x - road.x).inset(-end, 0)
        frame.card(trail, mix(SEAT_COLOURS[seat], NIGHT, 0.55), end, role=Role.LOOSE)
        body = Area.around(x, road.cy - side / 5 * abs(sin(pi * done)), side)
        frame.art(icons.mascot(seat), body, Role.LOOSE)
        frame.number(start + round(done), digits, align="right")

    canvas.live(pawn, picture.hop_at + lasts)


@cache
def _spaces(finish: int) -> Art:
    every = 1 if finish <= 20 else 5 if finish <= 100 else 10
    places = (0.93 * (2 * step / finish - 1) for step in range(0, finish + 1, every))
    return Art(((tuple(oval(x, 0, 0.018, 0.28)[0] for x in places), LINE),))


@paint.register
def _hourglass(picture: Hourglass, canvas: Canvas) -> None:
    stage, sand = canvas.stage, picture.sand
    if canvas.tv and not canvas.compact and len(picture.positions) > 1:
        if stage.w > 2.2 * stage.h:
            table, stage = stage.split_right(stage.w * 0.27, gap=8)
        else:
            table, stage = stage.split_bottom(stage.h / 4, gap=10)
        standings(picture.positions, table, canvas, up=picture.team)
    middle = stage.inset(stage.w * 0.31, 2 * canvas.compact)
    running_sand.clock(sand, stage.split_left(middle.x - stage.x - 6)[0], canvas)
    _tally(picture.marks, stage.split_right(middle.x - stage.x - 10)[0], canvas)
    running_sand.hourglass(sand, middle, canvas)


def _tally(marks: Marks, area: Area, canvas: Canvas) -> None:
    canvas = canvas.zoomed(Area(0, -8, 212, 248), area.square(248))
    canvas.button(Button.YES, icons.key(Button.YES), Area(0, 14, 76, 76))
    canvas.number(marks.guessed, Area(86, 0, 126, 104), align="left")
    for button, count, y in ((Button.SKIP, marks.skipped, 130), (Button.NO, marks.mistakes, 188)):
        canvas.button(button, icons.key(button), Area(32, y, 44, 44))
        canvas.number(count, Area(92, y + 3, 120, 38), PAPER if count else MIST, "left")


@paint.register
def _guessers(picture: Guessers, canvas: Canvas) -> None:
    stage, count = canvas.stage, len(picture.words)
    seats, rest = stage.split_right(stage.w * (0.6 if count > 4 else 0.46), gap=6)
    clock, glass = rest.split_left(rest.w * 0.5, gap=4)
    slips, clock = clock.split_bottom(clock.h * 0.32)
    running_sand.clock(picture.sand, clock, canvas)
    running_sand.hourglass(picture.sand, glass.inset(0, 2), canvas)
    counts = {Button.SKIP: picture.marks.skipped, Button.NO: picture.marks.mistakes}
    for (button, slipped), row in zip(counts.items(), slips.rows(2, 40, 2), strict=True):
        key, digits = Area.around(row.cx, row.cy, min(row.w, 96), row.h).split_left(row.h, gap=8)
        canvas.art(icons.key(button), key)
        canvas.number(slipped, digits.inset(0, 2), PAPER if slipped else MIST, "left")
    cells = seats.grid(count, max(2, (count + 1) // 2))
    for (seat, words), cell in zip(picture.words.items(), cells, strict=True):
        place = cell.inset(4).square(170)
        canvas.art(icons.seat_button(seat), place, Role.LOOSE)
        canvas.spot(cell, Button.of(seat))
        if words:
            side = max(40, place.w * 0.36)
            badge(words, Area(place.right - side, place.y, side, side), canvas)


@cache
def _stop_sign() -> Art:
    def octagon(radius: float) -> tuple[tuple[float, float], ...]:
        return rounded(arc(0, 0, radius, 22.5, 382.5)[::6], 0.08)

    return Art((((octagon(1.08),), PAPER), ((octagon(1),), (200, 36, 44))))


@paint.register
def _last_word(picture: LastWord, canvas: Canvas) -> None:
    sand, teams, stage = picture.sand, picture.may_try, canvas.stage
    sign, rest = stage.split_left(stage.w * 0.35, gap=stage.w / 32)
    sign = sign.inset(6).square()
    if picture.just_stopped:
        canvas.art(_stop_sign(), sign, Role.GROUND)
        canvas.write(text("Stop!"), sign.inset(sign.w * 0.09, sign.h * 0.31), 78)
    else:
        canvas.art(icons.icon(Icon.QUESTION), sign.inset(sign.w / 20))
    row, buttons = rest.split_bottom(max(40, rest.h / 5), gap=2)
    for seat, cell in zip(teams, buttons.grid(len(teams), min(3, len(teams))), strict=True):
        canvas.art(icons.seat_button(seat), cell.inset(6, 2).square(200))
        canvas.spot(cell, Button.of(seat))
    running_sand.bar(sand, row, canvas)


@paint.register
def _buzzed(picture: Buzzed, canvas: Canvas) -> None:
    canvas = canvas.zoomed(Area(0, 0, 480, 280), canvas.stage)
    canvas.art(icons.mascot(picture.team), Area(0, 0, 280, 280))
    canvas.art(icons.icon(Icon.ANSWER), Area(290, 4, 190, 190))


@paint.register
def _stolen(picture: Stolen, canvas: Canvas) -> None:
    canvas, halo = canvas.zoomed(Area(0, 0, 650, 280), canvas.stage), Area(0, 12, 256, 256)
    canvas.art(rays(), halo, Role.GROUND)
    canvas.art(icons.mascot(picture.pawn.team), halo.inset(36))
    canvas.number("+1", Area(280, 16, 370, 110), GOLD)
    _pawn_to(picture.pawn, Area(306, 150, 330, 110), canvas)


@paint.register
def _sum(picture: Sum, canvas: Canvas) -> None:
    canvas = canvas.zoomed(Area(0, 0, 728, 280), canvas.stage)
    _tokens(picture, Area(0, 4, 470, 180), canvas)
    canvas.art(icons.arrow(), Area(482, 68, 52, 52))
    total = Area(544, 2, 184, 184)
    canvas.art(icons.dot(SEAT_COLOURS[picture.team]), total, Role.GROUND)
    canvas.number(picture.steps, total.inset(26, 44), NIGHT)
    below = Area(0, 196, 728, 80)
    if picture.gains:
        _gains({picture.team: picture.end - picture.start, **picture.gains}, below, canvas)
    else:
        _way(picture, below, canvas)


def _tokens(picture: Sum, area: Area, canvas: Canvas) -> None:
    """Draws a disc for each step earned. Each slip covers one, so those that are left add up."""
    marks, colour = picture.marks, SEAT_COLOURS[picture.team]
    counts = {Button.SKIP: marks.skipped, Button.NO: marks.mistakes}
    earned = [Button.YES] * marks.guessed + [Button.RAISE] * marks.corrections
    lost = [button for button in picture.costly for _ in range(counts[button])]
    lost += [Button.NO] * -marks.corrections
    kept = earned[: max(0, len(earned) - len(lost))]
    tokens = [_token(each, colour) for each in kept]
    tokens += [_lost_token(each, at < len(earned)) for at, each in enumerate(lost)]
    if not (tokens := tokens[:_MOST_TOKENS]):
        return
    across = min(len(tokens), 5 if len(tokens) <= 10 else 10)  # so that they are easy to count
    down = -(-len(tokens) // across)
    side = min(110, area.w / across, area.h / down)
    left, top = area.right - side * across, area.cy - side * down / 2
    for index, token in enumerate(tokens):
        row, place = divmod(index, across)
        cell = Area(left + side * place, top + side * row, side, side)
        canvas.art(token, cell.inset(side * 0.05))


@cache
def _token(button: Button, colour: Colour) -> Art:
    return Art(((disc(), colour), (placed(MARKS[button], 0.55), NIGHT)))


@cache
def _lost_token(button: Button, was_earned: bool) -> Art:
    """A step that a slip has struck out, or else a step back."""
    mark = placed(MARKS[button], 0.4, 0.5, 0.52)
    back = stroke(((0.4, -0.1), (-0.5, -0.1)), 0.2) + stroke(
        ((-0.15, -0.5), (-0.55, -0.1), (-0.15, 0.3)), 0.2
    )
    return Art(
        (
            (disc(), CARD),
            (placed(MARKS[Button.YES], 0.55), LINE) if was_earned else (back, MIST),
            *([(stroke(((-0.62, 0.62), (0.62, -0.62)), 0.12), MIST)] if was_earned else []),
            (disc(0.5, 0.52, 0.48), NIGHT),
            (mark, CONTROL_COLOURS[button]),
        )
    )


def _gains(moves: Mapping[Seat, int], area: Area, canvas: Canvas) -> None:
    """Draws everyone who moves, with their steps."""
    for (seat, steps), cell in zip(moves.items(), area.columns(len(moves), 180, 6), strict=True):
        shape, digits = cell.split_left(min(cell.h, cell.w * 0.42), gap=3)
        canvas.art(icons.mascot(seat), shape.square())
        canvas.number(f"{steps:+}", digits.inset(0, 14), align="left")


def _way(picture: Sum, area: Area, canvas: Canvas) -> None:
    """Draws the pawn's move from its old space to its new one, with a dot for each step."""
    colour, steps = SEAT_COLOURS[picture.team], picture.end - picture.start
    stones = min(abs(steps), 30)
    step = min(36, 330 / max(1, stones))
    x = area.cx - (stones * step + (390 if picture.wins else 310)) / 2
    start = Area(x, area.y + 10, 84, area.h - 20)
    canvas.card(start, CARD, 14)
    canvas.number(picture.start, start.inset(8, 12), MIST)
    for index in range(stones):
        stone = Area.around(start.right + 8 + step * (index + 0.5), area.cy, step * 0.66)
        canvas.art(icons.dot(colour if steps > 0 else MIST), stone)
    pawn = Area(start.right + 14 + stones * step, area.y, area.h, area.h)
    canvas.art(pawn_art(colour), pawn)
    end = Area(pawn.right + 6, area.y, 118, area.h)
    canvas.card(end, colour, 18)
    canvas.number(picture.end, end.inset(8, 13), NIGHT)
    if picture.wins:
        canvas.art(icons.icon(Icon.CUP), Area(end.right + 10, area.y, area.h, area.h))


_BLUE = CONTROL_COLOURS[Button.SKIP]


@cache
def pawn_art(colour: Colour) -> Art:
    return Art(_pawn(colour))


def _pawn(colour: Colour = _BLUE) -> tuple[Layer, ...]:
    body = rounded(((-0.16, -0.3), (0.16, -0.3), (0.52, 0.78), (-0.52, 0.78)), 0.05)
    return (
        ((body, *disc(0, -0.56, 0.4)), colour),
        (slab(-0.66, 0.68, 0.66, 0.98) + slab(-0.36, -0.24, 0.36, -0.06), mix(colour, NIGHT, 0.25)),
    )


def _explainer() -> tuple[Layer, ...]:
    child = (arc(-0.44, 0.96, 0.54, 180, 360), *disc(-0.44, 0.02, 0.36))
    tail = rounded(((0.1, -0.3), (0.5, -0.2), (0.02, 0.14)), 0.04)
    dots = tuple(part for x in (0.16, 0.45, 0.74) for part in disc(x, -0.54, 0.09))
    return (child, PAPER), ((*slab(-0.1, -0.94, 1, -0.14, 0.34), tail), GOLD), (dots, NIGHT)


def _part_of_word() -> tuple[Layer, ...]:
    """A word with one of its halves crossed out."""
    return (
        (slab(-1, -0.5, 1, 0.5, 0.2), PAPER),
        (stroke(((-0.76, 0), (-0.22, 0)), 0.22) + stroke(((0.18, 0), (0.76, 0)), 0.22), NIGHT),
        (placed(MARKS[Button.NO], 0.62, 0.46, 0), CONTROL_COLOURS[Button.NO]),
    )


def _opposites() -> tuple[Layer, ...]:
    """A big disc beside a small one."""
    return (disc(-0.3, 0, 0.68), _BLUE), (disc(0.74, 0.44, 0.24), GOLD)


def _no_skips() -> tuple[Layer, ...]:
    """The skip button, struck through."""
    slash = ((-0.86, 0.86), (0.86, -0.86))
    return (
        (slab(-0.82, -0.82, 0.82, 0.82, 0.45), _BLUE),
        (placed(MARKS[Button.SKIP], 0.62), NIGHT),
        (stroke(slash, 0.14), PAPER),
    )


def _children(*places: tuple[Seat, float, float], size: float) -> tuple[Layer, ...]:
    """Children in the colours of their seats."""
    child = (arc(0, 0.95, 0.85, 180, 360), *disc(0, -0.42, 0.52))
    return tuple((placed(child, size, x, y), SEAT_COLOURS[seat]) for seat, x, y in places)


icons.add(
    {
        AliasIcon.PAWN: _pawn,
        AliasIcon.EXPLAINER: _explainer,
        AliasIcon.PART_OF_WORD: _part_of_word,
        AliasIcon.OPPOSITES: _opposites,
        AliasIcon.NO_SKIPS: _no_skips,
        AliasIcon.TOGETHER: partial(
            _children, (1, -0.58, 0.2), (1, 0.58, 0.2), (1, 0, -0.1), size=0.48
        ),
        AliasIcon.TEAMS: partial(
            _children, (1, -0.64, -0.5), (1, -0.02, -0.5), (2, 0.02, 0.5), (2, 0.64, 0.5), size=0.42
        ),
        AliasIcon.EACH: partial(
            _children, (1, 0, -0.52), (2, -0.6, 0.52), (3, 0.6, 0.52), size=0.44
        ),
    }
)
