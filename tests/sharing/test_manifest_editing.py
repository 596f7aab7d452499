import random

import pytest
import yaml

from paperfoe.files.manifest import read_manifest
from paperfoe.files.manifest_editing import next_version, with_value
from paperfoe.files.text import source_of
from paperfoe.problems import Error

START = "# My bot\nformat: 1\nname: raider\nversion: 1.0\n"
END = "\n# Its host\nextends: {sentry: '>=1'}\n"


def edited(text, key, value):
    return with_value(source_of(text, "pack.yaml"), key, value)


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ('title:   "Old"  # short\n', "title", "New one", "title: New one  # short\n"),
        ("license:  # such as MIT\n", "license", "CC-BY-4.0", "license: CC-BY-4.0  # such as MIT\n"),
        ("license: MIT  # or not\n", "license", " ", "license:  # or not\n"),
        ("description: >\n  Two\n  lines.\n", "description", "One\nline.", "description: One line.\n"),
        ("description: Two\n  lines.\n", "description", "d6: #1", 'description: "d6: #1"\n'),
        ("authors: []  # you\n", "authors", ["Åsa ", "", "no"], 'authors: [Åsa, "no"]  # you\n'),
        ('authors: [\n  "a]",\n  b,\n]\n', "authors", ["c"], "authors: [c]\n"),
        ("authors:\n- a\n- b\n", "authors", [], "authors: []\n"),
        ("authors: a\n", "authors", ["a", "b"], "authors: [a, b]\n"),
        ("title:\tOld\n", "title", "New", "title: New\n"),
        ("title: “Old”\n", "title", "1914", 'title: "1914"\n'),
    ],
)
def test_only_that_value_is_rewritten(before, key, value, after):
    assert edited(START + before + END, key, value) == START + after + END


def test_a_missing_key_is_added_and_a_name_may_change():
    assert edited(START.rstrip(), "title", "Raider") == START + "title: Raider\n"
    assert edited(START, "name", "scout") == START.replace("raider", "scout")
    assert edited(START, "version", "1.10") == START.replace("1.0", "1.10")


def test_whatever_is_typed_stays_text_for_any_reader_of_yaml():
    chance = random.Random(3)
    signs = [*" :#-'\"\\[]{},&*!|>%@`?=~.é“”\n\t\x00\u2028😀", "a", "no", "null", "1", "\nname: other"]
    for _ in range(300):
        typed = "".join(chance.choices(signs, k=chance.randint(1, 5)))
        text = edited(edited(START + "title: x\n", "description", typed), "authors", [typed])
        manifest, plain = read_manifest(source_of(text, "pack.yaml")), yaml.safe_load(text)
        wanted = " ".join(typed.replace("\x00", " ").split())
        assert (manifest.name, manifest.description, plain["description"] or "") == ("raider", wanted, wanted)
        assert [*manifest.authors] == plain["authors"] == ([wanted] if wanted else [])


@pytest.mark.parametrize(
    ("text", "key", "value", "kind"),
    [
        (START, "version", "v2", "details.version"),
        (START, "name", "My Bot", "files.pack_name"),
        ("{format: 1, name: raider, version: 1}", "title", "Raider", "details.not_rewritten"),
        (START + "title: &both A\ndescription: *both\n", "title", "B", "details.not_rewritten"),
    ],
)
def test_it_never_leaves_a_manifest_with_a_mistake(text, key, value, kind):
    with pytest.raises(Error) as raised:
        edited(text, key, value)
    assert raised.value.problems[0].kind == kind


def test_the_next_version_is_a_later_one():
    following = {"3": "4", "1.9": "1.10", "1.2.3": "1.3.0", "2.0rc1": "2.0rc2", "1.0-beta": "1.0-beta1"}
    assert {version: next_version(version) for version in following} == following
