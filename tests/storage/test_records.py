import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablebox.errors import BadInput
from tablebox.presses import Action, Button, Press
from tablebox.storage import records
from tests.storage.playing import ALIAS_RUNNING, ALIAS_WON, ASSIST_RAISED, ASSIST_WON

ALIAS = 'game = "alias"\nseats = [1, 4]\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("records") / "game.toml"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return records.read(path)

    return read


def test_a_record(read):
    record = read(
        'format = 1\ngame = "alias"\nseats = [4, 1]\nuntil = 40\n'
        'presses = [[0, "seat8"], [1.0004, "yes"], [1.0006, "step", 7, -2], [2, "step", 1, 0]]\n'
        "[rules]\nextra_seconds = { 4 = 15 }\n[expect]\nanything = 1"
    )
    assert (record.kind.name, record.seats, record.until) == ("alias", (4, 1), 40_000)
    assert record.rules == record.kind.rules(extra_seconds={4: 15})
    assert record.entries == (
        Press(Button.SEAT8, 0),
        Press(Button.YES, 1000),
        Action("step", 1001, (7, -2)),
        Action("step", 2000, (1, 0)),
    )


def test_presses_and_until_may_be_left_out(read):
    assert read(ALIAS) == read(ALIAS + "presses = []")
    assert read(ALIAS).entries == ()
    assert read(ALIAS + 'presses = [[9.5, "yes"]]').until == 9500


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("record", [ALIAS_WON, ALIAS_RUNNING, ASSIST_WON, ASSIST_RAISED])
def test_what_is_written_reads_back(read, record, encoding):
    assert read(records.write(record).replace("\n", "\r\n").encode(encoding)) == record


@settings(derandomize=True, deadline=None)
@given(st.integers(0, records.MOST_SECONDS * 1000))
def test_no_millisecond_is_lost_on_the_way(read, at):
    record = read(ALIAS + f'presses = [[{at // 1000}.{at % 1000:03}, "yes"]]')
    assert record.entries[0].at == at
    assert read(records.write(record)) == record


def test_the_example_in_the_manual_is_a_record(read):
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")
    state = read(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]).table().state()
    assert (state["phase"], state["guessed"], state["seconds_left"]) == ("running", 2, 36)


BROKEN = [
    ("", "`game` is missing"),
    ('game = "alias"', "`seats` is missing"),
    ('game = "chess"\nseats = [1, 2]', "unknown game `chess`"),
    ('game = "Alias"\nseats = [1, 2]', "did you mean `alias`?"),
    ("game = []\nseats = [1, 2]", "the game is a list"),
    ('game = "alias"\nseats = 2', "must be a list"),
    ('game = "alias"\nseats = [1]', "rules_version = 3"),
    ('game = "alias"\nseats = [1, 2, 3, 4, 5, 6, 7]', "2 to 6"),
    ('game = "assist"\nseats = [1, 2]', "3 to 8"),
    ('game = "alias"\nseats = [2, 2]', "seat 2 twice"),
    ('game = "alias"\nseats = [0, 1]', "1 to 8"),
    ('game = "alias"\nseats = [true, 2]', "is true"),
    ('game = "alias"\nseats = [1.0, 2]', "is 1.0"),
    (ALIAS + "format = 2\nnew_thing = 1", "`format` is 2"),
    (ALIAS + "format = true", "`format` is true"),
    (ALIAS + "press = []", "did you mean `presses`?"),
    (ALIAS + "presses = [", "line 3: not valid TOML"),
    (ALIAS + "presses = 3", "must be a list"),
    (ALIAS + 'presses = [0, "yes"]', "press 1: it must be a time and a button"),
    (ALIAS + "presses = [[0]]", "press 1: it must be a time and a button"),
    (ALIAS + 'presses = [[0, "yes"], [1, "maybe"]]', "press 2: unknown button `maybe`"),
    (ALIAS + 'presses = [[0, "seat9"]]', "unknown button"),
    (ALIAS + 'presses = [[0, ["yes"]]]', "the button is a list"),
    (ALIAS + 'presses = [[2, "yes"], [1.999, "no"]]', "out of order"),
    *(
        (ALIAS + f'presses = [[{time}, "yes"]]', "press 1: the time is")
        for time in ("nan", "inf", "-inf", "-0.0001", "1e308", "9" * 400, "true", '"1"', "12:00:00")
    ),
    (ALIAS + 'presses = [[0, "yes", 1]]', '[time, "yes"]'),
    (ALIAS + 'presses = [[0, "resume", 1]]', '[time, "resume"]'),
    (ALIAS + 'presses = [[0, "step", 1]]', '[time, "step", seat, by]'),
    (ALIAS + 'presses = [[0, "step", 1, 1.5]]', "`by` of step"),
    (ALIAS + 'presses = [[0, "step", 1, 99999999999999999999]]', "huge"),
    (ALIAS + 'presses = [[0, "give", 1, 4, 0]]', "`count` of give is 0"),
    (ALIAS + 'presses = [[0, "give", 1, 4, true]]', "`count` of give is true"),
    (ALIAS + 'presses = [[0, "join", 9]]', "1 to 8"),
    (ALIAS + 'presses = [[0, "leave", 0]]', "1 to 8"),
    (ALIAS + 'presses = [[5, "yes"]]\nuntil = 4', "before the last press"),
    (ALIAS + "until = nan", "`until` is nan"),
    (ALIAS + "rules = 1", "[rules]"),
    (ALIAS + "[rules]\nneurons = 5", "unknown alias rule `neurons`"),
    (ALIAS + "[rules]\nuntil = 5", "above [rules]"),
    (ALIAS + "[rules]\nfinish = 4", "5 to 200"),
    (ALIAS + '[rules]\nfinish = "40"', "whole number"),
    (ALIAS + "[rules]\nequal_turns = 1", "true or false"),
    (ALIAS + "[rules]\nequal_turns = True", "small letters"),
    (ALIAS + "[rules]\nextra_seconds = { 9 = 1 }", "seats 1 to 8"),
    (ALIAS + "presses = " + "[" * 100_000, "too deeply"),
    (ALIAS + "#" * 12_000_000, "12 MB"),
    (
        ALIAS + "presses = [" + '[0, "yes"],' * 400_000 + "not even TOML",
        "more than 310,000 presses",
    ),
    (b"\x89PNG\r\n\x1a\n", "UTF-8"),
]


@pytest.mark.parametrize(("content", "cause"), BROKEN, ids=lambda value: ascii(value)[-30:])
def test_a_broken_record_gets_one_line_with_the_file_and_the_cause(read, content, cause):
    with pytest.raises(BadInput, match=r"game\.toml: .*" + re.escape(cause)) as refusal:
        read(content)
    assert str(refusal.value).isprintable()


def test_the_limit_on_presses_is_exact(monkeypatch, read):
    monkeypatch.setattr(records, "MOST_PRESSES", 3)
    monkeypatch.setattr(records, "_TOO_LONG", "too long")
    assert len(read(ALIAS + "presses = [" + '[0, "yes"],' * 3 + "]").entries) == 3
    with pytest.raises(BadInput, match="too long"):
        read(ALIAS + "presses = [" + '[0, "yes"],' * 4 + "]")


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(BadInput, match="folder"):
        records.read(tmp_path)
    with pytest.raises(BadInput, match="no such file"):
        records.read(tmp_path / "nothing.toml")


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_an_endless_file_is_refused():
    with pytest.raises(BadInput, match="too large"):
        records.read(Path("/dev/zero"))
