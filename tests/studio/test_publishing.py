import io
import json
import random
from base64 import b64decode, b64encode
from pathlib import Path
from zipfile import ZipFile

import pypdf
import pytest

from paperfoe.files.finding import shipped
from paperfoe.files.limits import changed_limits
from paperfoe.problems import Error
from paperfoe.sharing.links import read_link
from paperfoe.studio.desk import Desk
from paperfoe.studio.topics import receiving
from paperfoe.studio.topics.publishing import details, giving, paper, readiness
from studio.designer import contents_of, desk_of, manifest, shelve
from studio.published import TROLL
from support.command_line import paperfoe

PRINTING = {"language": "en", "paper": "a4", "rules": "designed", "parts": "both", "options": {}}
ADDON = {
    "pack.yaml": manifest("night") + "extends: troll\n",
    "night.rules": 'extend steps turn:\n    say "Light a torch."\n',
}
STAND_IN_FOR_PYODIDE = [b64encode(bytes([number])).decode() for number in range(5)]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def bytes_in(download):
    return b64decode(download["base64"])


def refusal_of(handler, *given):
    with pytest.raises(Error) as raised:
        handler(*given)
    return raised.value.problems[0].kind


def with_rules(more):
    return TROLL | {"more.rules": more}


def test_the_details_are_read_while_the_rules_have_mistakes():
    desk = desk_of(with_rules("IF"))
    text = details.with_detail(desk, TROLL["pack.yaml"], "authors", "Ann,  Bo")
    shown = details.details(desk, text, manifest().replace("1.0.0", "0.9"))
    assert (shown["authors"], shown["published"], shown["next_version"]) == ("Ann, Bo", "0.9", "1.1.0")


@pytest.mark.parametrize(
    ("files", "where"),
    [
        (TROLL, None),
        (with_rules("\ndefine reach = wonds\n"), ("more.rules", 2)),
        (with_rules('example "calm":\n    given near = no\n    expect mood = "Charge"\n'), ("more.rules", 3)),
        (with_rules('rules gappy:\n    IF near THEN "Go"\n'), ("more.rules", 1)),
        (TROLL | {"pack.yaml": manifest() + "tittle: Troll\n"}, ("pack.yaml", 4)),
    ],
    ids=["ready", "error", "example", "gap", "manifest"],
)
def test_it_is_ready_just_when_pack_would_write_a_zip(files, where):
    desk = desk_of(files)
    found = readiness.readiness(desk)
    first = [*found["obstacles"], *found["warnings"]][:1]
    assert [(each["spot"]["path"], each["spot"]["line"]) for each in first] == ([where] if where else [])
    shelve(Path("troll"), files)
    paperfoe("pack troll -o troll.zip")
    assert Path("troll.zip").exists() == (not found["obstacles"])
    if found["obstacles"]:
        assert refusal_of(giving.pack_zip, desk, {}) == refusal_of(giving.site_zip, desk, None)


def test_an_edit_is_vetted_anew():
    desk = desk_of(TROLL)
    assert readiness.readiness(desk) == {"obstacles": [], "warnings": [], "examples": 1}
    desk.update("bot", {"bot/what?.md": b""})
    assert "some computers" in readiness.readiness(desk)["obstacles"][0]["message"]


def test_the_zip_is_that_of_pack_with_what_it_uses_and_without_litter():
    tools = {"pack.yaml": manifest("tools"), "tools.rules": "define span = 2\n"}
    files = with_rules('event wave "Wave":\n    say "{span}"\n') | {".hidden": "", "old.zip": ""}
    files["pack.yaml"] += "uses: tools\n"
    shelve(Path("tools"), tools), shelve(Path("troll"), files)
    paperfoe("pack troll")
    made = giving.pack_zip(desk_of(files, beside={"tools": tools}), {})
    assert bytes_in(made) == Path(made["name"]).read_bytes()


def test_the_zip_has_files_as_they_are_saved_unless_they_have_been_edited_since():
    saved = {path: TROLL[path].replace("\n", "\r\n").encode("utf-16") for path in ("bot.rules", "aid.md")}
    desk = desk_of(TROLL | {"aid.md": "# Edited\n"})
    made = giving.pack_zip(desk, {path: b64encode(data).decode() for path, data in saved.items()})
    zipped = ZipFile(io.BytesIO(bytes_in(made)))
    assert (zipped.read("bot.rules"), zipped.read("aid.md")) == (saved["bot.rules"], b"# Edited\n")


def test_an_add_ons_site_is_its_hosts_and_needs_no_other_host():
    made = giving.site_zip(desk_of(ADDON, beside={"troll": TROLL}), STAND_IN_FOR_PYODIDE)
    site = ZipFile(io.BytesIO(bytes_in(made)))
    settings = json.loads(ZipFile(io.BytesIO(site.read("engine.zip"))).read("settings.json"))
    assert (made["name"], settings["packs"]) == ("night-1.0.0-site.zip", ["troll", "night"])
    assert b"https:" not in site.read("index.html") + site.read("settings.js")
    found = receiving.from_zip(Desk(), made["name"], made["base64"])
    assert {bot["name"]: bot["needs"] for bot in found} == {"night": ["troll"], "troll": []}


def test_a_link_plays_an_add_on_and_keeps_to_the_stored_game():
    link = giving.link(desk_of(ADDON, beside={"troll": TROLL}))["text"]
    desk = Desk()
    first = receiving.play(desk, link, {"do": "look"}, None)
    at = first["reply"]["state"]["at"]
    started = receiving.play(desk, link, {"do": "start", "at": at}, first["save"])
    after_a_reload = receiving.play(Desk(), link, {"do": "look"}, started["save"])
    assert "Light a torch." in json.dumps(after_a_reload["reply"]["state"])
    assert "Light a torch." not in json.dumps(first["reply"]["state"])


def test_a_link_leaves_out_a_built_in_host():
    files = contents_of(shipped("rules") / "dba-wary-general") | {"broken.rules": b"IF"}
    made = giving.link(desk_of(files))
    assert read_link(made["text"]) == [files]
    assert made["obstacles"][0]["spot"]["path"] == "broken.rules"


def test_a_bot_with_no_turn_has_no_site_and_no_link_to_play():
    desk = desk_of({"pack.yaml": manifest(), "tools.rules": "define span = 2\n"})
    assert refusal_of(giving.site_zip, desk, None) == "publishing.nothing_to_play"
    assert "nothing for a player" in giving.link(desk)["obstacles"][0]["message"]


def test_what_is_too_large_gets_no_link():
    made = giving.link(desk_of(TROLL | {"photo.jpg": random.Random(1).randbytes(30_000)}))
    assert made["text"] is None
    assert made["length"] > made["longest"]


def test_the_longest_link_that_is_offered_a_code_fits_in_the_largest_one():
    assert len(giving.square_code(Desk(), "x" * 2953)) == 177 + 2 * 4


@pytest.mark.parametrize(
    ("chosen", "flags"),
    [
        ({}, ""),
        (
            {"rules": "full", "paper": "letter", "options": {"level": "Hard"}},
            "--full --paper letter --set level=Hard",
        ),
        ({"rules": "short"}, "--short"),
    ],
)
def test_the_pages_are_those_of_print(chosen, flags):
    desk, printing = desk_of(TROLL), PRINTING | chosen
    shelve(Path("troll"), TROLL)
    for name in ("troll.pdf", "troll.html"):
        paperfoe(f"print troll -o {name} {flags}")
    assert bytes_in(paper.pdf(desk, printing)["file"]) == Path("troll.pdf").read_bytes()
    assert bytes_in(paper.web_page(desk, printing)["file"]) == Path("troll.html").read_bytes()


@pytest.mark.parametrize(
    ("parts", "has", "lacks"), [("cards", "Smash", "His turn"), ("rules", "His turn", "Smash")]
)
def test_the_aid_or_the_cards_may_be_printed_alone(parts, has, lacks):
    desk, printing = desk_of(TROLL), PRINTING | {"parts": parts}
    [page] = pypdf.PdfReader(io.BytesIO(bytes_in(paper.pdf(desk, printing)["file"]))).pages
    for text in (page.extract_text(), paper.preview(desk, printing)["html"]):
        assert has in text
        assert lacks not in text


def test_a_card_that_names_an_entry_is_printed_without_it():
    rules = TROLL["bot.rules"].replace(
        '    text: text = ""\n', '    text: text = ""\n    define aim = mood\n'
    )
    rules = rules.replace('hero."\n', 'hero."\n    define aim = "Very {mood}"\n')
    desk = desk_of(TROLL | {"bot.rules": rules.replace("blow.text", "blow.aim")})
    printing = PRINTING | {"rules": "full", "parts": "cards"}
    assert '<a href="#entry-' in paper.preview(desk, printing)["html"]
    assert len(pypdf.PdfReader(io.BytesIO(bytes_in(paper.pdf(desk, printing)["file"]))).pages) == 1


def test_the_choices_and_a_pdf_that_is_too_large():
    desk = desk_of(TROLL)
    level = {"key": "level", "label": "Level", "values": {"Easy": "Easy", "Hard": "Hard"}}
    assert paper.print_choices(desk) == {
        "has_aid": True,
        "has_cards": True,
        "languages": {"en": "English"},
        "options": [level],
    }
    with changed_limits(pdf_size=1):
        assert refusal_of(paper.pdf, desk, PRINTING) == "publishing.too_large_for_pdf"
