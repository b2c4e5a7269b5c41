"""Spelling a name with the box's buttons, by clicking, and on a keyboard."""

from dataclasses import replace

import pytest

from tablebox.box.state import Replace
from tablebox.config.settings import LANGUAGES, Settings
from tablebox.devices.device import Tap, Typed
from tablebox.devices.inputs.window_events import WindowInput
from tablebox.presses import SEATS, Press
from tablebox.rules.players import PlayerAdded
from tablebox.scene.animals import Animal
from tablebox.scene.player_pictures import Letters
from tablebox.show import screen
from tablebox.show.sdl import pygame
from tools.family import Family
from tools.gallery.displays import Display

LATIN = "abcdefghijklmnopqrstuvwxyz"
ALPHABETS = {
    "en": LATIN,
    "fi": LATIN + "åäöšž",
    "sv": LATIN + "åäöé",
    "de": LATIN + "äöüß",
    "fr": LATIN + "àâæçéèêëîïôœùûüÿ",
    "it": LATIN + "àèéìíîòóùú",
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
}


def naming(language="en", seats=SEATS):
    return Family(Settings(language=language), seats).choose("Settings", "Players", "New player")


def spell(family, name, pause=0.15):
    """Presses what the screen shows beside each letter, and returns how many presses it took."""
    presses = 0
    for letter in name:
        letter = letter if letter == "ß" else letter.upper()
        before = family.view.picture.name
        while (picture := family.view.picture).name == before:
            beside = (button for button, group in picture.groups.items() if letter in group)
            family.press(next(beside, "stop"), pause)
            presses += 1
            assert presses < 200
    return presses


def names(family):
    return [each.name for each in family.inner.players]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [(1, 2), (2, 5, 6, 8), SEATS], ids=len)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worst_name_of_five_letters_takes_at_most_25_presses(language, seats):
    """Every letter of every language is tried, whatever the box speaks."""
    family = naming(language, seats)
    page, worst = family.inner.pages[-1], 0
    for letter in set("".join(ALPHABETS.values())):
        family.do(Replace(page))
        finding, again = spell(family, letter), spell(family, letter)
        assert family.view.picture.name[1] == letter
        worst = max(worst, finding + 4 * again)
    new_player, done, picture = 1, 1, 1
    assert new_player + worst + done + picture <= 20  # the manual's figure


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_six_seats_a_letter_of_the_first_page_takes_two_presses(language):
    picture = naming(language, SEATS[:6]).view.picture
    assert {len(picture.presses_for(letter)) for letter in picture.letters} == {2}


@pytest.mark.parametrize("seats", [(1, 2), SEATS], ids=len)
def test_quick_spelling_is_neither_a_repeat_nor_mashing(seats):
    family = naming("fi", seats)
    spell(family, "aaro-väinö ii", pause=0.05)
    family.press("yes skip yes", pause=0.05)
    (player,) = family.inner.players
    assert (player.name, player.picture) == ("Aaro-Väinö Ii", Animal.FROG)
    assert family.rows == ["New player", "Aaro-Väinö Ii"]


def test_a_doubled_tick_does_not_skip_the_choice_of_picture():
    family = naming().write("Bo").press("yes").press("yes", pause=0.2)
    assert (family.prompt, names(family)) == ("Choose your picture", [])


def test_the_cross_takes_back_a_group_then_a_letter_and_then_leaves():
    family = naming().write("B")
    whole = family.view.picture
    assert family.press("3").view.picture.letters == "IJKLM"
    assert family.press("no").view.picture == whole
    assert family.press("no").view.picture.name == ""
    assert (family.press("no").prompt, names(family)) == ("Players", [])


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("\n", "A name needs at least one letter"),
        ("  \u200b\n", "A name needs at least one letter"),
        ("aINO \n", "There is already a player called Aino"),
        ("x" * 25, "A name can have 24 letters at most"),
        (["x" * 10_000], "A name can have 24 letters at most"),
    ],
    ids=["empty", "blank", "doubled", "long", "pasted"],
)
def test_a_bad_name_is_answered_and_can_be_put_right(typed, answer):
    family = naming().write("aino\n").press("yes").choose("New player").write(typed)
    assert (family.toast, names(family)) == (answer, ["Aino"])
    assert names(family.write("\b" * 24 + "Eero\n").press("yes")) == ["Aino", "Eero"]


def test_a_player_is_renamed_and_may_keep_the_same_name():
    family = naming().write("Eer\n").press("yes").choose("Eer", "Name").write("\n")
    assert family.choose("Name").write("o\n").prompt == "Eero"
    assert len(family.of_kind(PlayerAdded)) == 1


def test_backing_out_of_the_pictures_keeps_the_name():
    assert naming().write("Aino\n").press("no").view.picture.name == "Aino"


@pytest.mark.parametrize("display", [Display((800, 480)), Display((480, 320), True)], ids=str)
def test_a_click_on_a_letter_writes_it(display):
    family = naming("sv")
    for letter in "ÅSSA":
        canvas = display.lay_out(family.box.scene(), screen.cache_for(display.size))
        items = canvas.items(0)
        place = [each.place for each in items if each.text and each.text[0].lines == (letter,)][-1]
        for button in canvas.presses_at(pygame.Rect(place).center):
            family.box.handle(Press(button, family.now))
    assert family.view.picture.name == "Åssa"


def test_in_a_window_the_keys_are_letters_only_while_a_name_is_wanted():
    pygame.display.init()
    sent, display = [], Display((800, 480))
    window, scene = WindowInput(sent.append), naming().box.scene()
    assert isinstance(scene.view.picture, Letters)

    def strike(takes_text, key, letter=None, text_comes_late=False):
        def canvas(takes_text):
            shown = replace(scene, view=replace(scene.view, takes_text=takes_text))
            return display.lay_out(shown, screen.cache_for(display.size))

        window.handle(pygame.event.Event(pygame.KEYDOWN, key=key), canvas(takes_text))
        if letter:
            typed = pygame.event.Event(pygame.TEXTINPUT, text=letter)
            window.handle(typed, canvas(takes_text or text_comes_late))

    strike(False, pygame.K_y, "y", text_comes_late=True)
    for letter in "qyn 1":
        strike(True, ord(letter), letter)
    strike(True, pygame.K_BACKSPACE)
    strike(True, pygame.K_RETURN)
    assert isinstance(sent[0], Tap)
    assert sent[1:] == list(map(Typed, "qyn 1\b\n"))
