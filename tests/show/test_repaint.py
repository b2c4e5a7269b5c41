import gc
import weakref
from dataclasses import replace

import pytest

from tablebox.config.settings import SeatSettings, Settings
from tablebox.show import screen
from tablebox.show.lettering import ScreenLanguage
from tablebox.show.palette import NIGHT, SEAT_COLOURS
from tablebox.show.repaint import Repainter
from tablebox.show.sdl import pygame
from tests.show.sight import luminance
from tests.show.test_lights import flashes
from tools.family import Family
from tools.gallery import tours

SIZE = (480, 320)


def pixels(surface):
    return pygame.image.tostring(surface, "RGB")


@pytest.mark.slow
def test_drawing_only_what_changed_gives_the_same_picture_as_drawing_it_all():
    cache, patched = screen.cache_for(SIZE), Repainter(pygame.Surface(SIZE), NIGHT)
    for name, scene, now in tours.scenes():
        canvas = screen.lay_out(scene, screen.canvas_for(scene, cache, SIZE))
        for later in (0, 100, 1500):
            whole = Repainter(pygame.Surface(SIZE), NIGHT)
            for painter in (patched, whole):
                painter.paint(canvas.items(now + later))
            assert pixels(patched.surface) == pixels(whole.surface), name


@pytest.mark.slow
def test_every_animation_comes_to_rest_and_none_flashes():
    cache = screen.cache_for(SIZE)
    for name, scene, now in tours.scenes():
        canvas = screen.lay_out(scene, screen.canvas_for(scene, cache, SIZE))
        sand_ends_at = getattr(scene.view.strip, "runs_out_at", None) or 0
        assert canvas.next_frame(max(now + 91_000, sand_ends_at)) is None, name
        if canvas.next_frame(now) is None:
            continue
        painter, frames = Repainter(pygame.Surface(SIZE), NIGHT), []
        for step in range(31):
            painter.paint(canvas.items(now + step * 33))
            frames.append(pygame.transform.smoothscale(painter.surface, (4, 3)))
        for patch in ((x, y) for x in range(4) for y in range(3)):
            assert flashes([luminance(frame.get_at(patch)) for frame in frames]) <= 3, name


def test_an_old_scene_is_freed_without_the_collector():
    cache = screen.cache_for(SIZE)
    gc.disable()
    try:
        for name, scene, _ in tours.scenes():
            canvas = weakref.ref(screen.lay_out(scene, screen.canvas_for(scene, cache, SIZE)))
            assert canvas() is None, name
    finally:
        gc.enable()


def test_the_sand_on_the_screen_runs_from_the_top_bulb_to_the_bottom():
    family = Family().begin("alias", 2, 1).press("2").wait(3)

    def sand(seconds, bulb):
        picture = screen.picture_of(family.box.scene(), family.now + seconds * 1000, (800, 480))
        return pygame.mask.from_threshold(
            picture.subsurface(bulb), SEAT_COLOURS[2], (9, 9, 9)
        ).count()

    top, bottom = (290, 72, 220, 140), (290, 212, 220, 140)
    for seconds in (15, 30, 45, 60):
        assert abs(sand(seconds, top) / sand(0, top) - (1 - seconds / 60)) < 0.03
    assert sand(0, bottom) < sand(20, bottom) < sand(40, bottom) < sand(60, bottom)


def test_a_name_that_no_font_can_draw_gives_way_to_the_colour():
    names = {1: "\U00013000\U00013001", 2: "שועלים", 3: "Foxes \U0010fffd", 4: "x" * 500, 5: "Лисы"}
    shown = [ScreenLanguage("en", names).name(seat) for seat in names]
    assert shown == ["Red", "Blue", "Foxes", "x" * 25 + "…", "Лисы"]


def test_names_of_any_kind_can_be_drawn():
    for name in ("\u200b", "\0\x1b[2J", "{n} %s", "狐狸", "e\u0301\u0301", "\u0301", "\ue000"):
        settings = replace(Settings(), seats={1: SeatSettings(name, (name,))})
        scene = Family(settings).begin("alias", 1, 2).box.scene()
        assert pixels(screen.picture_of(scene, 0, SIZE)).count(bytes(SEAT_COLOURS[1])) > 1000
