"""The catalogues of paperfoe's own words are those of its source, and their German is complete."""

import runpy
from pathlib import Path

import pytest

from paperfoe.language.own_words import COMPLETE, FOLDER
from paperfoe.language.po_files import entry_of_message, is_usable, strings_of

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / ".ci" / "catalogues.py"))
AREAS = list(SCRIPT["AREAS"])


def messages_of(area):
    return [message for message in SCRIPT["read"](FOLDER / area / f"{COMPLETE}.po") if message.id]


@pytest.mark.parametrize("area", AREAS)
def test_a_catalogue_is_up_to_date(area):
    wanted = {entry_of_message(message) for message in SCRIPT["extracted"](area) if message.id}
    assert set(map(entry_of_message, messages_of(area))) == wanted, f"Run python .ci/catalogues.py {area}"


@pytest.mark.parametrize("area", AREAS)
def test_its_german_is_complete(area):
    assert [message.id for message in messages_of(area) if not is_usable(message)] == []


def test_the_same_words_have_one_translation_in_every_area():
    found = {}
    for message in (message for area in AREAS for message in messages_of(area)):
        found.setdefault(entry_of_message(message).key, set()).add(tuple(strings_of(message)))
    assert {key: ways for key, ways in found.items() if len(ways) > 1} == {}, "Agree, or use tr_in."


@pytest.mark.parametrize("suffix", [".js", ".py"])
def test_a_method_of_the_same_name_is_no_entry(suffix):
    source = b'show(project.marked("published"), find().tr("row"), [...marked("Rules")], speech.tr("Undo"))\n'
    assert [words for words, _, _ in SCRIPT["calls_in"](source, suffix)] == ["Rules", "Undo"]
