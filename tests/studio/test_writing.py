"""The text editor's requests, the recipes and the manual, without a browser."""

import json
from contextlib import chdir

import pytest
from click.testing import CliRunner

from paperfoe.checker import packs
from paperfoe.cli.commands import check as check_command
from paperfoe.files.limits import changed_limits
from paperfoe.problems import Error
from paperfoe.studio.manual import LINK, pages
from paperfoe.studio.topics import manual, recipes
from paperfoe.studio.topics.writing import names, problems, rewriting
from studio.designer import desk_of, manifest, shelve
from support.snippets import ROOT

TURN = 'steps turn:\n    say "Hold."\n'
DECK = 'deck d of C:\n    cost: number\ncards in d from "cards.csv"\nsteps turn:\n    say "{draw from d}"\n'
WHERE = ("path", "line", "column")
FAULTY = {
    "slips": {"a.rules": "rules turn:\n    IF d6 > 3 THEN charge\n", "more/b.rules": "define a = 1 +\n"},
    "every stage": {
        "bot.rules": """\
fact range: 0 to 9, each turn
fact level: 1 to 3 = 2, ask "How hard?"
fact idle: text
rules speed:
    IF range > 4 OR range < 2 AND level = 2 THEN 1
    IF range > 6 THEN 2
steps turn:
    say "{speed}"
claim "Near":
    expect range < 9
""",
        "scenarios/start.yaml": "rnage: 3\n",
    },
    "a data file": {"bot.rules": DECK, "cards.csv": "name,cost\nA,“many”\n"},
    "the manifest": {"bot.rules": TURN, "pack.yaml": manifest() + "titel: Bot\n"},
    "a missing host": {"bot.rules": TURN, "pack.yaml": manifest() + 'extends: {tank-crw: ">=1"}\n'},
}


def bot(rules=TURN, **files):
    return desk_of({"pack.yaml": manifest(), "bot.rules": rules, **files})


def as_check_reports(folder):
    with chdir(folder):
        found = json.loads(CliRunner().invoke(check_command.command, [".", "--format", "json"]).stdout)
    keys = ("code", "severity", "message", "file", "line", "column")
    return [tuple(each[key] for key in keys) for each in found["problems"]]


def as_the_page_lists(checked):
    troubles = (finding["trouble"] for finding in checked["findings"])
    return [
        (each["code"], each["severity"], each["message"], *map((each["spot"] or {}).get, WHERE))
        for each in troubles
    ]


@pytest.mark.parametrize("files", FAULTY.values(), ids=FAULTY)
def test_the_stages_lead_up_to_just_what_check_reports(files, tmp_path):
    files = {"pack.yaml": manifest(), **files}
    reported, desk = as_check_reports(shelve(tmp_path / "bot", files)), desk_of(files)
    assert reported
    for stage in ("errors", "traps", "proofs"):
        checked = problems.check(desk, stage)
        listed = as_the_page_lists(checked)
        assert listed == reported if checked["is_final"] else set(listed) < set(reported)
    assert checked["is_final"]


def test_a_built_in_pack_is_as_clean_as_check_finds_it():
    folder = ROOT / "rules/flight-geometry"
    assert as_the_page_lists(problems.check(desk_of(folder), "proofs")) == as_check_reports(folder) == []


def test_only_the_changed_file_is_parsed_again_even_to_try_a_mend(monkeypatch):
    host = {"pack.yaml": manifest("host"), "bot.rules": TURN}
    own = {"pack.yaml": manifest() + 'extends: {host: ">=1"}\nuses: {flight-geometry: ">=1"}\n'}
    desk = desk_of(
        {**own, "a.rules": "define a = 1", "bot.rules": TURN.replace("turn", "go")}, beside={"host": host}
    )
    assert not desk.snapshot.program.problems
    parsed, parse_file = [], packs.parse_file
    monkeypatch.setattr(packs, "parse_file", lambda source: parsed.append(source.name) or parse_file(source))
    desk.update("bot", {"bot/a.rules": b"define a = 2 * 3."})
    [finding] = problems.check(desk, "errors")["findings"]
    assert finding["fixes"] and set(parsed) == {"a.rules"}


def test_a_reused_file_still_counts_against_the_limits():
    many = "".join(f"define a{number} = 1\n" for number in range(20))
    desk = bot(many)
    with changed_limits(data_values=120):
        assert not desk.snapshot.program.problems
        desk.update("bot", {"bot/a.rules": (other := many.replace(" a", " b").encode())})
        fresh = bot(many, **{"a.rules": other})
        assert problems.check(desk, "errors") == problems.check(fresh, "errors")
        assert [found.code for found in desk.snapshot.program.problems] == ["limit"]


def test_a_host_s_name_leads_to_its_file_and_is_not_ours_to_rename():
    host = {"pack.yaml": manifest("host"), "bot.rules": "fact gold: number\n" + TURN}
    own = {"pack.yaml": manifest() + 'extends: {host: ">=1"}\n', "bot.rules": "define rich = gold > 3"}
    desk = desk_of(own, beside={"host": host})
    spot = names.definition(desk, None, "bot.rules", 1, 16)
    assert (spot["pack"], spot["path"], spot["line"]) == ("host", "bot.rules", 1)
    assert names.borrowed(desk, "host", "bot.rules") == {"text": host["bot.rules"]}
    assert {use["spot"]["pack"] for use in names.uses(desk, "host", "bot.rules", 1, 7)} == {"host", None}
    with pytest.raises(Error, match="belongs to `host`"):
        rewriting.name_to_change(desk, "bot.rules", 1, 16)


def test_a_file_with_a_mistake_is_not_called_tidy():
    with pytest.raises(Error, match="Line 2 has a mistake"):
        rewriting.tidied(bot("define a = 1\ndefine b = ("), "bot.rules")


def test_an_author_s_comment_stays_words_in_a_hover():
    told = names.hover(
        bot("# <img src=x> [a](https://a.example)\nfact gold: number"), None, "bot.rules", 2, 7
    )
    assert {"tag": "p", "attributes": {}, "children": ["<img src=x> [a](https://a.example)"]} in told


def test_every_recipe_fits_an_ordinary_bot_and_leaves_its_turn_alone():
    desk = bot(
        TURN + "fact gold: text\nfact range: yes/no\nchoice Level: Easy, Hard\npiece Town:\n    at: point\n"
    )
    addresses = [each["address"] for group in recipes.contents(desk) for each in group["recipes"]]
    assert len(addresses) == pages()["recipes.md"].read_text(encoding="utf-8").count("\n## ")
    *whole, in_parts = (recipes.recipe(desk, address, "bot.rules") for address in addresses)
    assert in_parts["rules"] is None
    assert [each["errors"] for each in whole] == [[]] * len(whole)
    assert not any(" turn:" in each["rules"] for each in whole)
    left_out = [(title, each["rules"]) for each in whole for title in each["left_out"]]
    assert 0 < len(left_out) < 5 and not any(title in rules for title, rules in left_out)
    assert {"turn", "gold", "range", "Town"} <= {name for each in whole for name in each["renamed"]}


def test_a_recipe_goes_in_twice_and_says_what_keeps_it_from_fitting():
    def fitted(rules, anchor):
        return recipes.recipe(bot(rules), f"recipes.md#{anchor}", "bot.rules")

    first = fitted("", "the-games-own-words")
    second = fitted(first["rules"], "the-games-own-words")
    assert (first["renamed"], second["errors"], second["renamed"]["Blades"]) == ({}, [], "Blades_2")
    assert "one board" in fitted("board:\n    SIZE point(9, 9)\n", "a-map-of-regions")["errors"][0]
    assert fitted("define a = (", "d66")["errors"] is None


def tags_in(markup):
    for part in (part for part in markup if isinstance(part, dict)):
        yield part
        yield from tags_in(part["children"])


def test_every_page_is_in_the_contents_and_its_links_and_pictures_work():
    listed = [entry["address"] for chapter in manual.contents(None) for entry in chapter["pages"]]
    assert listed[0] == "tutorial.md"
    assert sorted(listed) == sorted(path.name for path in ROOT.glob("docs/*.md"))
    shown = {name: manual.page(None, name) for name in pages()}
    addresses = {*shown, *(heading["address"] for page in shown.values() for heading in page["headings"])}
    for name in listed:
        tags = list(tags_in(shown[name]["markup"]))
        links = (tag["attributes"].get("href", "") for tag in tags)
        assert {link.removeprefix(LINK) for link in links if link.startswith("#")} <= addresses
        assert all(tag["attributes"]["src"].startswith("data:image/") for tag in tags if tag["tag"] == "img")
        assert sum(tag["tag"] in ("h1", "h2", "h3", "h4") for tag in tags) == len(shown[name]["headings"])
    with pytest.raises(Error, match="no page"):
        manual.page(None, "../pyproject.toml")


@pytest.mark.parametrize(
    ("words", "address"),
    [("Pictures", "words.md#pictures"), ("reshuffl icon", "recipes.md#a-reshuffle-icon")],
)
def test_a_search_puts_the_section_of_that_name_first(words, address):
    assert manual.search(None, words)[0]["address"] == address
    assert manual.search(None, f"{words} zzz") == manual.search(None, "(*") == []
