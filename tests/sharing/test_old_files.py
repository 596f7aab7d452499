"""Files of version 1.0, which every later version must open. Never change them: add new ones."""

import json
import shutil
from pathlib import Path

import pytest

from paperfoe.files.finding import home

FIXTURES = Path(__file__).parents[1] / "fixtures"
HOST, ZIP = FIXTURES / "saved-game", FIXTURES / "pack-1.0.zip"
RECORD = FIXTURES / "installed-1.0.json"


def test_a_pack_zip_installs_and_runs(paperfoe):
    paperfoe("install", HOST)
    assert json.loads(RECORD.read_bytes())["sha256"] in paperfoe("install", ZIP)
    assert paperfoe("run", "more-omens", "plan", "--scenario", "mauled") == "hide\n"
    assert paperfoe("run", "more-omens", "weather", "--rolls", 5) == "Rain, then fog\n"
    assert paperfoe("run", "more-omens", 'count(omens) + Farm["Forge"].worth') == "13\n"
    paperfoe("test", ZIP)


def test_an_installed_pack_is_still_known(paperfoe):
    paperfoe("install", HOST)
    folder = home() / "packs" / "more-omens"
    shutil.unpack_archive(ZIP, folder)
    shutil.copy(RECORD, folder / ".installed.json")
    (listed,) = (one for one in json.loads(paperfoe("list", "--json"))["packs"] if one["name"] == folder.name)
    assert ({"format": 1} | listed["installed"], listed["problems"]) == (json.loads(RECORD.read_bytes()), [])
    assert paperfoe("run", "saved-game", "count(omens)", "--with", "more-omens") == "7\n"


@pytest.mark.parametrize(
    ("what", "value"),
    [
        ("plan", "charge"),
        ("omen.luck", 7),
        ("[raider.at for each raider in raiders]", [[3, -4.5], [0, 0]]),
        ("[raider.goal for each raider in raiders]", ["Mill", None]),
        ("[farm.worth for each farm in Farm]", [4, 5]),
        ("raids", [{"by": "no", "prize": 2.5}]),
        ("best_farm(raiders[1])", "Barn"),
    ],
)
def test_a_facts_file_means_the_same(paperfoe, what, value):
    said = paperfoe("run", HOST, what, "--facts", FIXTURES / "facts-1.0.yaml", "--json")
    assert json.loads(said)["value"] == value
