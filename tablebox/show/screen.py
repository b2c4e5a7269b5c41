"""The frame around every picture: the prompt above, instructions and buttons below.

A layout has 800 by 480 units, and more in whichever direction the screen is longer. A small screen
or a touch screen gets a compact layout of fewer and larger units.
"""

from __future__ import annotations

import io
from dataclasses import replace

from tablebox.presses import Button, Millis
from tablebox.scene import remote
from tablebox.scene.pictures import Icon
from tablebox.scene.scene import LiftHand, Scene
from tablebox.scene.text import Text, joined, text
from tablebox.show import album, bottom_row, drawing, ending, icons, players, remote_keys  # noqa: F401
from tablebox.show.canvas import FINGER, LEGIBLE, SMALLEST_TEXT, Area, Canvas, Role, paint
from tablebox.show.lettering import ScreenLanguage
from tablebox.show.medals import cheer, mascot
from tablebox.show.palette import ALARM, CARD, GOLD, MIST, NIGHT, PAPER
from tablebox.show.repaint import Repainter
from tablebox.show.sdl import pygame
from tablebox.show.sprites import Size, SurfaceCache

SCREEN = Area(0, 0, 800, 480)
_COMPACT = Area(0, 0, 1600 / 3, 400)
_OVERSCAN = 0.025  # of each side, which a television may hide
_TALLEST_STAGE = 0.6  # as a share of its width
_LOWEST_STAGE = 2 * FINGER + 24  # two rows of seats, and a line of text
_SMALL_TEXT = 18


def cache_for(size: Size) -> SurfaceCache:
    """Makes a cache for a scene and the one before it: two screenfuls, or less of a large one."""
    pixels = size[0] * size[1]
    return SurfaceCache(2 * pixels if pixels <= SCREEN.w * SCREEN.h else pixels * 3 // 2)


def canvas_for(
    scene: Scene, cache: SurfaceCache, size: Size, area: Area | None = None, tv: bool = False
) -> Canvas:
    """A canvas that the screen fills, or one of the given `area`, of which it is just `SCREEN`."""
    language = ScreenLanguage(scene.language, scene.names)
    if area:
        canvas = Canvas(cache, language, area, size)
        canvas.screen = SCREEN
        return canvas
    width, height = size
    is_small = min(width / SCREEN.w, height / SCREEN.h) < LEGIBLE / SMALLEST_TEXT
    compact, tv = is_small or scene.touch, tv and not is_small
    least = _COMPACT if compact else SCREEN
    footer = remote_keys.HEIGHT if scene.remote and not compact else 0
    scale = min(width / least.w, height / (least.h + footer))
    screen = Area(0, 0, width / scale, height / scale)
    border = _OVERSCAN / (1 - 2 * _OVERSCAN) if tv else 0
    whole = screen.inset(-border * screen.w, -border * screen.h)
    canvas = Canvas(cache, language, whole, size, compact)
    canvas.footer, canvas.screen = screen.split_bottom(footer)
    canvas.touch, canvas.tv = scene.touch, tv
    return canvas


def lay_out(scene: Scene, canvas: Canvas) -> Canvas:
    if scene.remote:
        scene = replace(scene, view=replace(scene.view, offers=remote.offers(scene.view)))
    canvas.arrows, canvas.takes_text = scene.view.arrows, scene.view.takes_text
    canvas.keys, canvas.pointer = scene.view.keys, scene.pointer or scene.touch
    if canvas.footer.h:
        remote_keys.draw(scene.view, canvas.footer, canvas)
    stage = _compact_frame(scene, canvas) if canvas.compact else _frame(scene, canvas)
    canvas.stage = Area.around(stage.cx, stage.cy, stage.w, min(stage.h, stage.w * _TALLEST_STAGE))
    paint(scene.view.picture, canvas)
    if scene.dimmed:
        canvas.veil(200)
    return canvas


def _frame(scene: Scene, canvas: Canvas) -> Area:
    """Draws all but the picture, and returns the room that is left for it."""
    view, screen = scene.view, canvas.screen
    top, rest = screen.split_top(72)
    row, rest = rest.split_bottom(71, gap=5)
    instructions, stage = rest.inset(16, 0).split_bottom(50, gap=2)

    prompt = top.inset(60, 6)
    if scene.warnings:
        warnings, prompt = top.inset(60, 2).split_top(26)
        canvas.write(_warnings(scene), warnings, 20, ALARM)
        canvas.art(icons.icon(Icon.WARNING), Area(14, 8, 34, 34))
    _prompt(scene, prompt, canvas)
    if scene.quiet:
        canvas.art(icons.icon(Icon.MUTED), Area(screen.right - 50, 16, 38, 38))

    if scene.lift_hand:
        _lift_hand(scene.lift_hand, Area.around(screen.cx, screen.bottom - 64, 640, 116), canvas)
        return stage
    if scene.toast:
        _toast(scene.toast, instructions.inset(0, 2), canvas)
    else:
        for instruction, line in zip(
            view.instructions,
            instructions.rows(len(view.instructions), instructions.h),
            strict=True,
        ):
            canvas.write(instruction, line, 24 if len(view.instructions) == 1 else 20, MIST)
    bottom_row.legend(view.offers, row.inset(66, 0)._replace(h=68), canvas)
    _undo_and_stop(scene, row.inset(9, 0)._replace(h=44), canvas)
    return stage


def _compact_frame(scene: Scene, canvas: Canvas) -> Area:
    """The same where room is short: the instructions take only what they need, and a hint none."""
    view, rest = scene.view, canvas.screen
    if scene.warnings:
        words, room = _warnings(scene), rest.inset(8, 2)._replace(h=2 * canvas.line_height())
        (height,) = canvas.heights([words], room)
        canvas.write(words, room._replace(h=height), SMALLEST_TEXT, ALARM)
        rest = rest.split_top(height + 2)[1]

    top, rest = rest.split_top(FINGER if canvas.touch else 60)
    corners = top if canvas.touch else top.inset(4, 8)
    middle = top.inset(corners.x - top.x + corners.h + 2, 2)
    if canvas.touch or not (scene.lift_hand or scene.toast):
        _undo_and_stop(scene, corners, canvas)
    else:
        middle = top.inset(6, 2).moved(0, 1)
    if scene.lift_hand:
        _lift_hand(scene.lift_hand, middle, canvas)
    elif scene.toast:
        _toast(scene.toast, middle, canvas)
    else:
        if scene.quiet:
            sign, middle = middle.split_right(32, gap=4)
            canvas.art(icons.icon(Icon.MUTED), sign.square())
        _prompt(scene, middle, canvas)

    if canvas.touch:
        row, rest = rest.split_bottom(bottom_row.keypad_height(canvas))
        bottom_row.keypad(view.offers, row, canvas)
    else:
        rest = rest.split_bottom(3)[1]
        row, rest = rest.split_bottom(
            bottom_row.legend_height(view.offers, rest.w - 8, canvas), gap=1
        )
        bottom_row.legend(view.offers, row.inset(4, 0), canvas)

    rest = rest.inset(6, 0)
    if canvas.touch and view.keys:
        return rest  # digits for fingers need all of it
    most = rest._replace(h=canvas.line_height(_SMALL_TEXT) * (3.1 if canvas.touch else 4.1))
    heights = canvas.heights(view.instructions, most, _SMALL_TEXT)
    air = max(0, min(4, (rest.h - sum(heights) - _LOWEST_STAGE) / 2))
    instructions, stage = rest.split_bottom(air)[1].split_bottom(sum(heights), gap=air)
    for instruction, height in zip(view.instructions, heights, strict=True):
        line, instructions = instructions.split_top(height)
        canvas.write(instruction, line, _SMALL_TEXT, MIST)
    return stage


def _warnings(scene: Scene) -> Text:
    return joined(*scene.warnings[:3], between="  ·  ")


def _prompt(scene: Scene, area: Area, canvas: Canvas) -> None:
    if scene.view.cheer:
        area = cheer(scene.view.cheer, area, canvas)
    elif leaders := scene.view.leaders:
        side = min(area.h * 0.74, 44, 110 / len(leaders))
        row, area = area.split_left(side * len(leaders), gap=8)
        for seat, cell in zip(leaders, row.columns(len(leaders), side), strict=True):
            mascot(seat, True, cell.square().moved(0, side * 0.14), canvas)
    canvas.write(scene.view.prompt, area, 38 if canvas.compact else 46)


def _toast(words: Text, area: Area, canvas: Canvas) -> None:
    pill = Area.around(area.cx, area.cy, min(area.w, canvas.width(words, 26) + 48), area.h)
    canvas.card(pill, NIGHT, 23, edge=PAPER)
    canvas.write(words, pill.inset(14, 4), 26)


def _undo_and_stop(scene: Scene, row: Area, canvas: Canvas) -> None:
    """Draws ↶ and ■ at the two ends of a row."""
    is_on_offer = any(Button.UNDO in each.buttons for each in scene.view.offers)
    for button, works, (place, _) in (
        (Button.UNDO, scene.can_undo and not is_on_offer, row.split_left(row.h)),
        (Button.STOP, scene.can_stop, row.split_right(row.h)),
    ):
        if works:
            canvas.art(icons.key(button), place.inset(place.w * (0.17 if canvas.touch else 0.115)))
            canvas.spot(place, button)


def _lift_hand(sign: LiftHand, area: Area, canvas: Canvas) -> None:
    """A hand rising off the button, and a bar that fills for as long as it is left alone."""
    canvas.card(area, CARD, area.h / 4, edge=GOLD)
    signs, words = area.inset(area.h * 0.14, area.h * 0.08).split_left(area.h * 1.9, gap=8)
    bar, signs = signs.inset(0, area.h * 0.05).split_bottom(area.h * 0.14, gap=area.h * 0.05)
    art = (
        icons.key(sign.button) if sign.button.seat is None else icons.seat_button(sign.button.seat)
    )
    button, arrow, hand = (cell.square() for cell in signs.columns(3, signs.w))
    canvas.art(art, button)
    canvas.art(icons.arrow(-90), arrow.inset(arrow.w / 6))
    canvas.art(icons.icon(Icon.HAND), hand)
    canvas.write(text("Counted once. Let go!"), words.inset(4, 0), 34)
    canvas.card(bar, NIGHT, 11, role=Role.LOOSE)

    def fill(frame: Canvas, now: Millis) -> None:
        share = max(0, now - sign.since) / (sign.until - sign.since)
        frame.card(bar._replace(w=bar.h + (bar.w - bar.h) * share), GOLD, 11, role=Role.LOOSE)

    canvas.live(fill, sign.until)


def picture_of(scene: Scene, now: Millis, size: Size, tv: bool = False) -> pygame.Surface:
    surface = pygame.Surface(size)
    canvas = lay_out(scene, canvas_for(scene, cache_for(size), size, tv=tv))
    Repainter(surface, NIGHT).paint(canvas.items(now))
    return surface


def png(surface: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "picture.png")
    return file.getvalue()
