"""Every scene, on every display: nothing overlaps, is cut off or is hard to see."""

from dataclasses import replace
from functools import cache

import pytest

from tablebox.config.settings import LANGUAGES
from tablebox.scene.text import text, verbatim, who
from tablebox.show import fonts, screen
from tablebox.show.canvas import Area, Role, Sprite
from tablebox.show.lettering import TextLayout
from tablebox.show.palette import NIGHT, PAPER
from tablebox.show.repaint import Repainter
from tablebox.show.sdl import pygame
from tablebox.show.sprites import SurfaceCache
from tests.show.sight import contrast
from tools.family import Family
from tools.gallery import tours
from tools.gallery.displays import DISPLAYS, Display

AT_REST = 7000  # after every hop, flight and party
# Each other display has the layout of one of these, with more room for every text.
TIGHTEST = (Display((800, 480)), Display((320, 240)), Display((320, 240), touch=True))
NARROWEST = 8.8  # no letters are narrower than those of text of this many pixels
WITH_A_HINT = ("joining", "stop-menu", "alias-next", "assist-turn", "winners", "warnings")
LONG_HINT = text(
    "Taken back: {what}",
    what=text("{team} gets the last word and moves to {space}", team=who(1), space=199),
)


@cache
def scenes(language, crowded):
    return list(tours.scenes(language, crowded))


class Inspector:
    """Finds the flaws of scenes on one display. It draws and checks each sprite only once."""

    def __init__(self, display):
        self.display, self.cache = display, SurfaceCache(10**9)
        width, height = display.size
        self.safe = pygame.Rect(0, 0, width, height)
        if display.tv:
            self.safe.inflate_ip(-2 * int(width * 0.025), -2 * int(height * 0.025))
        self.ink, self.own_flaws = cache(self.ink), cache(self.own_flaws)

    def ink(self, surface, source, size):
        return pygame.mask.from_surface(surface.subsurface((source, size)), 100)

    def mask(self, item):
        return self.ink(item.surface, item.source, item.place[2:])

    def shared_pixels(self, one, other):
        offset = other.place[0] - one.place[0], other.place[1] - one.place[1]
        return self.mask(one).overlap_area(self.mask(other), offset)

    def own_flaws(self, item):
        found = []
        if not self.safe.contains(item.place):
            shown = item.surface.subsurface((item.source, item.place[2:]))
            if not self.safe.contains(shown.get_bounding_rect().move(item.place[:2])):
                found.append("is off the screen")
        if item.text:
            layout = item.text[0]
            if not layout.whole:
                found.append("is cut short")
            if layout.pixels < 12:
                found.append(f"is tiny: {layout.pixels} px")
            if layout.pixels / layout.squeeze < NARROWEST:
                found.append(f"is squeezed {layout.squeeze:.2f} times")
            for letter in set("".join(layout.lines)):
                if not "\ue000" <= letter <= "\ue0ff" and fonts.file_for(letter) != fonts.ROBOTO:
                    found.append(f"has {letter!r}, which the font lacks")
        return [f"{name_of(item)} {flaw}" for flaw in found]

    def flaws(self, items, at_rest=True):
        places = [pygame.Rect(item.place) for item in items]
        for index, over in enumerate(items):
            yield from self.own_flaws(over)
            beneath = [items[each] for each in places[index].collidelistall(places[:index])]
            for under in beneath:
                if under.role is over.role is Role.FIGURE:
                    if self.shared_pixels(under, over):
                        yield f"{name_of(under)} touches {name_of(over)}"
                elif under.text:
                    if at_rest and self.shared_pixels(under, over):
                        yield f"{name_of(over)} covers {name_of(under)}"
                elif over.text and under.role is Role.GROUND and self.crosses(under, over, beneath):
                    yield f"{name_of(over)} crosses the edge of {name_of(under)}"

    def crosses(self, ground, words, beneath):
        all_of_them = self.mask(words).count()
        return self.shared_pixels(ground, words) and all(
            self.shared_pixels(each, words) < all_of_them
            for each in beneath[beneath.index(ground) :]
        )

    def faint(self, items):
        surface = pygame.Surface(self.display.size)
        Repainter(surface, NIGHT).paint(item for item in items if not item.text)
        for item in (item for item in items if item.text):
            parts = (part.move(item.place[:2]) for part in self.mask(item).get_bounding_rects())
            behind = {tuple(surface.get_at(x.center)) for x in parts if self.safe.contains(x)}
            if any(contrast(item.text[1], colour) < 4.5 for colour in behind):
                yield f"{name_of(item)} is faint"

    def lay_out(self, scene):
        return self.display.lay_out(replace(scene, dimmed=False), self.cache)

    def items(self, scene, now):
        return list(self.lay_out(scene).items(now))


def name_of(item):
    return " ".join(item.text[0].lines) if item.text else f"the picture at {item.place}"


@pytest.fixture(scope="module", autouse=True)
def keep_fonts_open():
    """The box keeps few, to save memory, and opening them again is much of these tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fonts, "font", cache(fonts.font.__wrapped__))
        yield


@pytest.fixture(scope="module")
def inspector(request):
    return Inspector(request.param)


@pytest.mark.parametrize(
    ("inspector", "language"),
    [
        pytest.param(
            each, code, marks=() if each in TIGHTEST and code == "en" else pytest.mark.slow
        )
        for each in DISPLAYS
        for code in (LANGUAGES if each in TIGHTEST else ["en"])
    ],
    ids=str,
    indirect=["inspector"],
)
def test_every_scene_fits(inspector, language):
    """Every language is tried with a crowd, which is harder. English is also tried without."""
    found = []
    for name, scene, now in scenes(language, True) + scenes("en", False) * (language == "en"):
        canvas = inspector.lay_out(scene)
        flaws = [*inspector.flaws(list(canvas.items(now)), canvas.next_frame(now) is None)]
        if canvas.next_frame(now):
            flaws += inspector.flaws(list(canvas.items(now + AT_REST)))
        if name in WITH_A_HINT:
            flaws += inspector.flaws(
                inspector.items(replace(scene, toast=LONG_HINT), now + AT_REST)
            )
            flaws += inspector.flaws(inspector.items(replace(scene, quiet=True), now + AT_REST))
        found += (f"{name}: {flaw}" for flaw in dict.fromkeys(flaws))
    assert not found, "\n".join(found)


@pytest.mark.slow
@pytest.mark.parametrize("inspector", DISPLAYS, ids=str, indirect=True)
def test_every_scene_fills_the_screen(inspector):
    """The prompt is at the top, the buttons at the bottom, and the picture has all the width."""
    for name, scene, _ in scenes("en", False):
        canvas = inspector.lay_out(scene)
        whole, stage = (pygame.Rect(canvas.pixels(each)) for each in (canvas.screen, canvas.stage))
        footer = canvas.pixels(canvas.footer) if canvas.footer.h else whole
        assert whole.union(footer).inflate(2, 2).contains(inspector.safe)
        assert stage.w > 0.95 * whole.w and stage.h > 0.38 * whole.h, name


@pytest.mark.slow
@pytest.mark.parametrize("display", [Display((800, 480)), Display((480, 320), touch=True)], ids=str)
def test_text_has_a_contrast_of_four_and_a_half(display):
    inspector, found = Inspector(display), []
    for name, scene, now in scenes("en", False) + scenes("en", True):
        items = inspector.items(scene, now + AT_REST)
        found += (f"{name}: {flaw}" for flaw in inspector.faint(items))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("display", [each for each in DISPLAYS if each.tv], ids=str)
def test_a_television_shows_the_standings_while_the_sand_runs(display):
    family = Family().begin("alias", 1, 2).press("1").wait(3).press("yes yes yes").wait(80)
    scene = family.press("yes 2").wait(4).press("yes").box.scene()
    items = Inspector(display).items(scene, family.now)
    assert [name_of(item) for item in items if item.text][-8:-4] == ["3", "Red", "0", "Blue"]


def test_the_checks_notice_each_kind_of_flaw():
    size = (800, 480)
    canvas = screen.canvas_for(scenes("en", False)[0][1], screen.cache_for(size), size)
    canvas.write("one", Area(0, 0, 100, 40), 30)
    canvas.write("two", Area(4, 4, 100, 40), 30)
    canvas.write("far too many words", Area(0, 100, 40, 20), 30)
    canvas.write("out", Area(780, 100, 100, 40), 30, align="left")
    canvas.card(Area(0, 200, 50, 40), (250, 250, 250))
    canvas.write("across", Area(0, 200, 100, 40), 30)
    canvas.write(verbatim("\U00010000"), Area(0, 300, 100, 40), 30)
    canvas.write("narrowed", Area(200, 0, 37, 20), 12)
    canvas.write("under", Area(200, 100, 100, 40), 30)
    canvas.card(Area(200, 100, 100, 40), NIGHT, role=Role.LOOSE)
    tiny = TextLayout(("small",), 11), PAPER
    items = [
        *canvas.items(0),
        Sprite(pygame.Surface((9, 9)), (400, 400, 9, 9), Role.FIGURE, text=tiny),
    ]
    inspector = Inspector(Display(size))
    found = " ".join((*inspector.flaws(items), *inspector.faint(items)))
    for flaw in (
        "one touches two",
        "cut short",
        "out is off",
        "across crosses",
        "lacks",
        "is faint",
        "narrowed is squeezed",
        "covers under",
        "small is tiny",
    ):
        assert flaw in found
    assert "across is off" not in found
    assert "across is off" in " ".join(Inspector(Display(size, tv=True)).flaws(items))


def test_a_small_screen_keeps_its_edges_when_the_game_fills_it_as_a_television():
    shown = (Display((320, 240), tv=tv).picture_of(Family().box.scene(), 0) for tv in (False, True))
    assert len({pygame.image.tostring(picture, "RGB") for picture in shown}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("size", [(1, 1), (240, 320), (900, 20)], ids=str)
def test_a_screen_of_any_other_size_can_be_drawn(size):
    cache = SurfaceCache(10**7)
    for name, scene, now in scenes("en", True):
        for touch in (False, True):
            canvas = Display(size, touch).lay_out(scene, cache)
            assert any(item.text for item in canvas.items(now)), name
