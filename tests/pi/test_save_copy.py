"""The row *Save a copy*, and its request to systemd."""

import queue
import socket
import sys

import pytest

from tablebox.box.effects import SaveCopy
from tablebox.box.events import CopyFinished
from tablebox.pi import copy_request
from tools.family import Family


@pytest.mark.parametrize(("is_saved", "words"), [(True, "is saved"), (False, "could not be saved")])
def test_the_page_asks_once_waits_and_then_says_how_it_went(is_saved, words):
    family = Family().choose("Settings", "Save a copy")
    assert len(family.of_kind(SaveCopy)) == 1
    assert family.press("yes yes").prompt == "Save a copy"
    assert family.tell(CopyFinished(is_saved)).prompt == f"The copy {words}"
    assert family.press("yes").prompt == "Settings"


def test_a_late_answer_does_not_get_in_the_way():
    family = Family().choose("Settings", "Save a copy").press("no")
    assert family.tell(CopyFinished(True)).prompt == "Settings"


def test_only_an_installed_box_offers_it():
    assert "Save a copy" not in Family(can_power_off=False).choose("Settings").rows


@pytest.mark.skipif(sys.platform != "linux", reason="only a Pi makes the request")
@pytest.mark.parametrize(("said", "is_saved"), [(b"done\n", True), (b"", False), (None, False)])
def test_the_copy_counts_as_saved_only_when_the_unit_says_so(tmp_path, monkeypatch, said, is_saved):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(copy_request, "SOCKET", "backup.socket")
    answers = queue.SimpleQueue()
    with socket.socket(socket.AF_UNIX) as systemd:
        if said is not None:
            systemd.bind(copy_request.SOCKET)
            systemd.listen()
        copy_request.save_copy(answers.put)
        if said is not None:
            with systemd.accept()[0] as unit:
                assert answers.empty()
                unit.sendall(said)
        assert answers.get(timeout=60) is is_saved
