"""The translations are complete and current, and sentences come out as each language wants."""

import ast
import gettext
import io
import re
import shutil

import pytest

from tablebox.config.settings import LANGUAGES
from tablebox.games.alias.sounds import steps
from tablebox.games.assist.sounds import neurons
from tablebox.presses import Button
from tablebox.scene.text import COLOUR_NAMES, own_words, text, who
from tablebox.show import fonts
from tablebox.show.language import LOCALE, Language
from tablebox.show.lettering import ScreenLanguage
from tools import translations
from tools.translations import CODES, forms

REMEDY = "run `python -m tools.translations`"


@pytest.fixture(scope="module", params=CODES)
def catalogue(request):
    return translations.read(LOCALE / f"{request.param}.po")


def translated(catalogue):
    return [
        (forms(each.id)[0], form) for each in catalogue if each.id for form in forms(each.string)
    ]


def said(code, message):
    return Language(code, {}).say(message).replace("\N{NO-BREAK SPACE}", " ")


def test_the_languages_on_offer_are_those_with_files():
    for suffix in ("po", "mo"):
        assert {path.stem for path in LOCALE.glob(f"*.{suffix}")} == set(CODES)


def test_every_message_is_written_out_where_it_can_be_extracted():
    found = set()
    for path in translations.SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            name = isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2]
            if name in translations.KEYWORDS:
                words = node.args[: len(translations.KEYWORDS[name])]
                assert all(isinstance(each, ast.Constant) for each in words), (path, node.lineno)
                found.add(tuple(each.value for each in words))
    assert found
    assert found == set(map(forms, translations.messages()))


def test_no_message_is_missing_or_stale(catalogue):
    assert {each.id for each in catalogue if each.id} == set(translations.messages()), REMEDY
    assert not catalogue.obsolete, REMEDY


def test_every_message_is_translated_in_all_forms_with_its_placeholders(catalogue):
    assert list(translations.flaws(catalogue)) == []


def test_the_compiled_file_says_what_the_po_file_says(catalogue):
    def contents(compiled):
        loaded = gettext.GNUTranslations(io.BytesIO(compiled))
        words = {key: value for key, value in loaded._catalog.items() if key}
        return words, [loaded.plural(count) for count in range(200)]

    committed = (LOCALE / f"{catalogue.locale}.mo").read_bytes()
    assert contents(committed) == contents(translations.mo_bytes(catalogue)), REMEDY


@pytest.mark.parametrize("code", ["fi", "sv", "de", "fr", "it", "ru"])
def test_a_model_translated_file_says_so(code):
    assert "Model-translated" in translations.read(LOCALE / f"{code}.po").header_comment


def test_every_letter_is_in_our_own_font(catalogue):
    words = [LANGUAGES[str(catalogue.locale)], *(form for _, form in translated(catalogue))]
    letters = set("".join(words))
    assert {each for each in letters if fonts.file_for(each) != fonts.ROBOTO} == set()
    assert all(each.isprintable() for each in letters - {"\N{NO-BREAK SPACE}"})


def test_names_of_things_are_not_translated(catalogue):
    for english, form in translated(catalogue):
        for name in ("Self-Assist", "tablebox", "colour_order"):
            assert (name in form) == (name in english), form


def test_a_sentence_keeps_its_end(catalogue):
    # Chores are set one after another, and would run together without their full stops.
    for english, form in translated(catalogue):
        assert english[-1] not in ".?!:" or form[-1] == english[-1], form


def test_french_punctuation_follows_a_space_that_cannot_break():
    for _, form in translated(translations.read(LOCALE / "fr.po")):
        assert not re.search("[^\N{NO-BREAK SPACE}][?!:;]", re.sub("{.*?}", "N", form)), form


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_seat_has_a_colour_word_of_its_own(code):
    assert len({Language(code, {}).name(seat) for seat in COLOUR_NAMES}) == len(COLOUR_NAMES)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["0 steps", "1 step", "2 steps", "21 steps"]),
        ("fi", ["0 askelta", "1 askel", "2 askelta", "21 askelta"]),
        ("sv", ["0 steg", "1 steg", "2 steg"]),
        ("de", ["0 Schritte", "1 Schritt", "2 Schritte", "21 Schritte"]),
        ("fr", ["0 case", "1 case", "2 cases", "21 cases"]),
        ("it", ["0 passi", "1 passo", "2 passi", "21 passi"]),
        ("ru", ["0 шагов", "1 шаг", "2 шага", "5 шагов", "11 шагов", "12 шагов", "21 шаг"]),
    ],
)
def test_plurals(code, expected):
    assert [said(code, steps(int(each.split()[0]))) for each in expected] == expected


def test_a_counted_phrase_keeps_its_form_within_a_sentence():
    assert said("ru", steps(-22)) == "22 шага назад"
    assert said("sv", text("In the pot: {neurons}", neurons=neurons(1))) == ("I potten: 1 neuron")


@pytest.mark.parametrize("kind", [Language, ScreenLanguage])
@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{yes}", "{yes}"),
        ("{who} {0} }{", "{who} {0} }{"),
        ("100%s %(n)d", "100%s %(n)d"),
        ("Red", "Red"),
        ("Ke\x1b[2Jtut\r\n\x00\x9b!", "Ke [2Jtut !"),
        ("Ke\ue000tut", "Ke tut"),  # the letter that stands for a button on the screen
        ("A\N{COMBINING DIAERESIS}iti", "Äiti"),
    ],
)
def test_a_name_stays_text(kind, code, typed, shown):
    def sentences(name):
        say = kind(code, {1: name}).say
        return [
            say(text("Taken back: {what}", what=text("{who} joins", who=who(1)))),
            say(text("{name} explains.", name=own_words(name))),
        ]

    plain = sentences("NAME")
    assert all("NAME" in each for each in plain)
    assert sentences(typed) == [each.replace("NAME", shown) for each in plain]


@pytest.mark.parametrize("name", ["", " \t\x07", "שרה", "ليلى"])
def test_a_name_that_cannot_be_drawn_gives_way_to_the_colour(name):
    assert ScreenLanguage("fi", {2: name}).name(2) == "Sininen"


def test_a_mark_in_a_translation_is_its_button():
    language = ScreenLanguage("sv", {})
    assert language.say(text("{yes} if it was guessed"))[0] == language.button(Button.YES)


# The command that keeps the files.

GREETING, APPLES = "Hello, {who}!", ("{n} apple", "{n} apples")
WANTED = {GREETING: ["a.py"], APPLES: ["b.py"]}


def translate(path, greeting="Hei {who}!", apples=("{n} omena", "{n} omenaa")):
    catalogue = translations.updated(path, WANTED)
    catalogue[GREETING].string, catalogue[APPLES].string = greeting, apples
    catalogue[GREETING].user_comments = ["Said to a child."]
    path.write_bytes(translations.po_bytes(catalogue))


@pytest.mark.parametrize("code", CODES)
def test_a_second_run_changes_nothing(tmp_path, code):
    path = tmp_path / f"{code}.po"
    shutil.copy(LOCALE / path.name, path)
    runs = []
    for _ in range(2):
        translations.refresh(path, translations.messages())
        runs.append({each.name: each.read_bytes() for each in tmp_path.iterdir()})
    assert runs[0] == runs[1]
    assert not re.search(rb"-Date:|-Translator:|\.py:\d|#~", path.read_bytes())


def test_a_new_language_starts_empty_and_is_compiled_when_it_is_complete(tmp_path):
    path = tmp_path / "fi.po"
    assert len(translations.refresh(path, WANTED)) == 2
    assert not path.with_suffix(".mo").exists()
    translate(path)
    assert translations.refresh(path, WANTED) == []
    with path.with_suffix(".mo").open("rb") as file:
        assert gettext.GNUTranslations(file).ngettext(*APPLES, 2) == "{n} omenaa"


def test_an_update_keeps_what_is_used_and_drops_the_rest(tmp_path):
    path = tmp_path / "fi.po"
    translate(path)
    assert translations.refresh(path, {GREETING: ["a.py"], "Bye": ["a.py"]}) == [
        "not translated: Bye"
    ]
    written = path.read_text("utf-8")
    assert "Hei {who}!" in written
    assert "Said to a child." in written
    assert "omena" not in written


@pytest.mark.parametrize(
    "slip",
    [
        {"greeting": " "},
        {"greeting": "Hei!"},
        {"greeting": "Hei {kuka}!"},
        {"greeting": "Hei {who!"},
        {"greeting": "Hei {who:d}!"},
        {"apples": ("{n} omena", "")},
        {"apples": ("omena", "{n} omenaa")},
    ],
    ids=str,
)
def test_a_slip_is_named_and_never_reaches_the_box(tmp_path, slip):
    path = tmp_path / "fi.po"
    translate(path)
    translations.refresh(path, WANTED)
    good = path.with_suffix(".mo").read_bytes()
    translate(path, **slip)
    assert len(translations.refresh(path, WANTED)) == 1
    assert path.with_suffix(".mo").read_bytes() == good


def test_no_dash_stands_before_a_number_where_it_would_read_as_a_minus(catalogue):
    seats = "who|team|giver|taker|name"  # any other value may be a number, or begin with one
    for english, form in translated(catalogue):
        for words in (english, form):
            assert not re.search(rf"[-–—]\s*(\d|{{(?!(?:{seats})}}))", words), words
