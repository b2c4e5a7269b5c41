"""Draws the pictures and icons of the quiz."""

from math import pi, sin

from tablebox.games.quiz.scenes import Answer, Buzzers
from tablebox.games.quiz.settings import QuizIcon
from tablebox.presses import Button, Millis, Seat
from tablebox.scene.pictures import Icon
from tablebox.show import icons, running_sand
from tablebox.show.canvas import Area, Canvas, Role, paint
from tablebox.show.drawing import CHOSEN, rays, standings
from tablebox.show.palette import CARD, CONTROL_COLOURS, GOLD, LINE, MIST, PAPER, SEAT_COLOURS, mix
from tablebox.show.shapes import arc, band, placed, slab, stroke, turned
from tablebox.show.sprites import Layer

_JUMP: Millis = 500


@paint.register
def _buzzers(picture: Buzzers, canvas: Canvas) -> None:
    stage, count = canvas.stage, len(picture.scores)
    across = count if count <= 4 else (count + 1) // 2
    block = Area.around(stage.cx, stage.cy, min(stage.w, 230 * across), stage.h)
    for seat, cell in zip(picture.scores, block.grid(count, across), strict=True):
        canvas.spot(cell, Button.of(seat))
        _buzzer(picture, seat, cell.inset(4, 2), count <= 4, canvas)


def _buzzer(picture: Buzzers, seat: Seat, card: Area, is_upright: bool, canvas: Canvas) -> None:
    is_in = seat not in picture.out
    is_marked = seat in picture.marked
    edge = CONTROL_COLOURS[Button.YES] if is_marked else None
    canvas.card(card, CHOSEN if is_marked else CARD, min(24, card.h / 5), edge)
    rest = card.inset(6, 5)
    if rest.h > 90:
        name, rest = rest.split_bottom(canvas.line_height(24) + 2)
        canvas.name(canvas.language.name(seat), name, 24, PAPER if is_in else MIST)
    if is_upright:
        score, button = rest.split_bottom(rest.h * 0.34, gap=4)
    else:
        score, button = rest.split_right(rest.w * 0.42, gap=4)
    score = Area.around(score.cx, score.cy, score.w, min(score.h * 0.8, score.w * 0.7))
    canvas.number(picture.scores[seat], score, GOLD if seat in picture.scorers else PAPER)
    lasts = _JUMP if seat in picture.scorers else 0

    def draw(frame: Canvas, now: Millis) -> None:
        jump = sin(pi * max(0, now - picture.scored_at) / lasts) if lasts else 0
        place = button.square().inset(2).moved(0, -button.h / 10 * jump)
        frame.art(icons.seat_button(seat, is_in), place, Role.LOOSE)

    canvas.live(draw, picture.scored_at + lasts)
    if is_marked:
        side = min(56, button.square().w * 0.55)
        corner = Area(card.right - side - 6, card.y + 6, side, side)
        canvas.art(
            icons.key(Button.YES),
            corner if is_upright else corner._replace(x=card.x + 6),
            Role.LOOSE,
        )


@paint.register
def _answer(picture: Answer, canvas: Canvas) -> None:
    table, rest = canvas.stage.split_right(canvas.stage.w * 0.4, gap=12)
    standings(picture.scores, table, canvas, up=picture.seat)
    canvas, halo = canvas.zoomed(Area(0, 0, 450, 280), rest), Area(0, 0, 280, 280)
    canvas.art(rays(), halo, Role.GROUND)
    canvas.art(icons.mascot(picture.seat), halo.inset(42))
    beside = Area(286, 0, 164, 164)
    if picture.sand:
        running_sand.clock(picture.sand, beside, canvas)
    else:
        canvas.art(icons.icon(Icon.ANSWER), beside)


def _buzzer_icon() -> tuple[Layer, ...]:
    """A big red button that has just been hit."""
    red, spark = SEAT_COLOURS[1], stroke(((0, -0.86), (0, -1.14)), 0.14)
    sparks = tuple(part for angle in (-48, -24, 0, 24, 48) for part in turned(spark, angle))
    return (
        (placed(sparks, 1, 0, 0.26), GOLD),
        ((arc(0, 0.36, 0.7, 180, 360),), red),
        (band(0, 0.36, 0.48, 0.11, 205, 255), mix(red, PAPER, 0.7)),
        (slab(-0.84, 0.34, 0.84, 0.62, 0.1), MIST),
        (slab(-0.98, 0.58, 0.98, 0.94, 0.14), LINE),
    )


icons.add({QuizIcon.BUZZER: _buzzer_icon})
