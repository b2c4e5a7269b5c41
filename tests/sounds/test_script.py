"""The voice's script: its words, and that it lists all that the box says in real play."""

import re
from collections import defaultdict
from dataclasses import replace
from importlib import import_module

import pytest

from tablebox.box import narrator
from tablebox.config.settings import LANGUAGES
from tablebox.devices.audio.packs import Pack
from tablebox.games.catalogue import GAMES, VOCABULARY
from tablebox.paths import shipped_folder
from tablebox.presses import SEATS
from tablebox.rules import words
from tablebox.rules.game import Reason, Refusal
from tablebox.scene.pictures import Rows
from tablebox.scene.text import Text
from tablebox.scene.units import points
from tools import sentences
from tools.family import Family
from tools.gallery.tours import all_tours
from tools.script import SpokenLanguage, script, speakable

languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.fixture(scope="module")
def asked_for():
    """Each message that the box tries to say. It is found by playing, not from the script."""
    found = [each for family in sentences.families() for s in family.sounds for each in s.says]
    for tour in all_tours():
        for _ in tour(family := Family(), False):
            view, state = family.view, family.inner
            found += (*narrator.reminder(state), *state.page.says(view))
            if isinstance(rows := view.picture, Rows):
                for at in range(len(rows.rows)):
                    found += state.page.says(replace(view, picture=replace(rows, cursor=at)))
    for kind in GAMES.values():
        reasons = (
            *Reason,
            *getattr(import_module(f"tablebox.games.{kind.name}.rules"), "WhyNot", ()),
        )
        hints = (words.hint(kind, Refusal(why, seat)) for why in reasons for seat in SEATS)
        found += (*filter(None, hints), *(poster.words for poster in kind.guide(kind.rules())))
    return found


def sentences_in(message):
    """The translated messages of which a message is made, as the voice takes it apart."""
    is_joined = not re.search(r"\w", re.sub("{.*?}", "", message.id))
    if message.said is None and not is_joined:
        yield message
    else:
        parts = dict(message.values).values() if message.said is None else message.said
        yield from (each for part in parts if isinstance(part, Text) for each in sentences_in(part))


def test_no_message_is_silent_unless_it_is_marked_so(asked_for):
    whole = {each for message in asked_for for each in sentences_in(message)}
    assert len(whole) > 300
    silent = {each.id for each in whole if not any(VOCABULARY.clips(each))}
    # A phrase is silent only with a number of a thousand or more.
    assert silent - VOCABULARY.phrases.keys() == set(), (
        "give it other words, or none, with `said_as`"
    )


def test_a_number_with_no_clip_of_its_own_is_joined():
    numbers = (0, 99, 100, 205, -7, points(-40), points(120), 1000)
    said = [" ".join(clip.name for clip in VOCABULARY.clips(each)) for each in numbers]
    assert said == ["0", "99", "100", "200 5", "minus 7", "minus 40", "100 20", ""]


def test_the_script_lists_all_that_is_said(asked_for):
    said = {name for clip in VOCABULARY.clips(*asked_for) for name in (clip.name, *clip.parts)}
    assert said - script("en").keys() == set()


@languages
def test_nothing_that_is_said_lacks_a_clip(asked_for, language):
    pack = Pack(shipped_folder("sounds"), language)
    assert {clip.name for clip in VOCABULARY.clips(*asked_for) if clip.name not in pack} == set()


@languages
def test_each_shipped_clip_was_made_from_todays_words(language):
    made_from = Pack(shipped_folder("sounds"), language).words()
    stale = dict(made_from.items() ^ script(language).items())
    assert sorted(stale) == [], "remake the voice: see sounds/README.md"


@languages
def test_a_synthesiser_is_given_nothing_but_words(language):
    for name, said in script(language).items():
        assert re.fullmatch("[a-z0-9-]{1,100}", name)
        assert re.fullmatch(r"([^\W\d_]|[ ,.:!?'-])+[,.!?]", said), said


@languages
def test_messages_that_share_a_name_have_the_same_words(language):
    say, by_name = SpokenLanguage(language).sentence, defaultdict(set)
    for message in speakable():
        by_name[next(VOCABULARY.clips(message)).name].add(say(message)[:-1].lower())
    assert {name: said for name, said in by_name.items() if len(said) > 1} == {}


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "One. One step. Two steps. Twenty-one steps. One minute. Two minutes."),
        (
            "fi",
            "Yksi. Yksi askel. Kaksi askelta. Kaksikymmentäyksi askelta. Yksi minuutti. "
            "Kaksi minuuttia.",
        ),
        ("sv", "Ett. Ett steg. Två steg. Tjugoett steg. En minut. Två minuter."),
        (
            "de",
            "Eins. Ein Schritt. Zwei Schritte. Einundzwanzig Schritte. Eine Minute. Zwei Minuten.",
        ),
        ("fr", "Un. Une case. Deux cases. Vingt-et-une cases. Une minute. Deux minutes."),
        ("it", "Uno. Un passo. Due passi. Ventun passi. Un minuto. Due minuti."),
        ("ru", "Один. Один шаг. Два шага. Двадцать один шаг. Одна минута. Две минуты."),
    ],
)
def test_a_number_agrees_with_its_noun(language, expected):
    names = ("1", "1-step", "2-steps", "21-steps", "1-minute", "2-minutes")
    assert " ".join(map(script(language).get, names)) == expected


@pytest.mark.parametrize(
    ("language", "name", "said"),
    [
        ("ru", "5-steps", "Пять шагов."),
        ("ru", "12-neurons", "Двенадцать нейронов."),
        ("ru", "yellow-was-first", "Жёлтый успел первым."),
        ("de", "the-winner-is-red", "Rot hat gewonnen!"),
        ("fi", "the-winner-is-red", "Voittaja on Punainen!"),
        ("fi", "to-choose-press-the-green-tick", "Valitse painamalla oikein-merkkiä."),
        ("fr", "blue-your-turn", "Bleu, c'est à toi!"),
        ("sv", "i-speak-english", "Jag talar svenska."),
    ],
)
def test_each_language_has_its_own_order_and_forms(language, name, said):
    assert script(language)[name] == said
