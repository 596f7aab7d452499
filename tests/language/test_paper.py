"""Aids, listings and cards in another language."""

import html
import io
import re
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from pypdf import PdfReader

from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.language import speaking
from paperfoe.loading.packs import load_program
from paperfoe.meaning.languages import language_of
from paperfoe.meaning.program import Supplied
from paperfoe.printing.aid import as_designed
from paperfoe.printing.composing import compose
from paperfoe.printing.pages import aid_html, as_html, as_pdf
from paperfoe.printing.sheet import Span, text_of
from paperfoe.printing.typesetting import font_warnings
from paperfoe.studio.topics.publishing import paper
from studio.designer import desk_of
from support import program_of
from support.command_line import paperfoe
from support.made_up import CODE, disguised, escapes, language_for

BUILT_IN = Path(__file__).parents[2] / "rules"
WITHIN_OTHERS = ("dba-general", "robot-ships")
"""Their add-ons print all of them."""
FLAGS = re.compile(r"--short(?: --set \w+=\w+)?")
FILES = {
    "pack.yaml": "format: 1\nname: ogre\nversion: 1.0.0\n",
    "club.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1z"/></svg>',
    "aid.md": "# The ogre\n\nLook **{{reach}} hexes** far, then ![hit](club.svg).\n\n{{mood}}\n",
    "ogre.rules": """
define reach = 2.5
fact wounds: 0 to 3 = 0
fact near: yes/no, each turn, ask "Is a hero near?"
fact seen: yes/no, each turn, ask "Is he seen?"
piece Camp:
    is_empty: yes/no = no
rules mood:
    IF near THEN "Charge {wounds: hex/hexes}" BECAUSE "he is angry"
    IF seen AND wounds >= 2 THEN "Flee"
    OTHERWISE "Wander"
steps turn:
    for each c in Camp:
        IF NOT c.is_empty THEN add 2d6 to wounds
    say mood
""",
}
LOOK = ("aid", "Look **{reach} hexes** far, then {club.svg}.")
GERMAN = {
    ("aid", "The ogre"): "Der Oger",
    LOOK: "{club.svg} trifft **{reach} Felder** weit.",
    (None, "hit"): "Keule",
    (None, ("Charge {wounds} hex", "Charge {wounds} hexes")): ("{wounds} Feld vor", "{wounds} Felder vor"),
    (None, "Is he seen?"): "Wird er gesehen?",
    ("fact", "wounds"): "Wunden | Verletzungen",
    ("type", "Camp"): "Lager",
    ("field Camp", "is empty"): "leer",
}


def files_with(translations, code="de"):
    catalogue, file = Catalog(code, fuzzy=False), io.BytesIO()
    for (context, words), translation in translations.items():
        catalogue.add(words, translation, context=context)
    write_po(file, catalogue)
    return FILES | {f"words/{code}.po": file.getvalue().decode()}


def sheet_in(translations, code="de", make=as_designed):
    files = {path: text.encode() for path, text in files_with(translations, code).items()}
    program = check_packs([Pack.from_contents("ogre", files)])
    with speaking(language_of(program, code)):
        return make(program, Supplied())


def words_on(page):
    """With those that stand for pictures."""
    page = page.partition("<body>")[2] or page
    unseen = re.findall('(?:alt|aria-label)="([^"]*)"', page)
    return html.unescape(" ".join([re.sub("<[^>]*>", "", page), *unseen]))


@pytest.mark.parametrize(
    "bot", [each.name for each in sorted(BUILT_IN.iterdir()) if each.name not in WITHIN_OTHERS]
)
def test_no_untranslated_word_is_printed(bot):
    program = load_program(str(BUILT_IN / bot), ())
    with speaking(language_for(program)):
        sheets = [as_designed(program, Supplied()), compose(program, Supplied())]
    for sheet in sheets:
        sheet.credit = ""
        drawn = " ".join(words_on(data.decode()) for data, kind in sheet.files.values() if "svg" in kind)
        text = FLAGS.sub("", words_on(as_html(sheet, "a4").decode()) + drawn)
        assert len(text) > 300
        assert [word for word in escapes(text) if len(word) > 1] == []  # `x` and `n` are no words.


def test_the_pdf_and_the_pages_rules_have_no_words_of_their_own():
    program = check_packs([Pack.from_contents("ogre", {path: text.encode() for path, text in FILES.items()})])
    with speaking(language_for(program)):
        sheet, rules = as_designed(program, Supplied()), aid_html(program, Supplied())
    sheet.credit = ""
    reader = PdfReader(io.BytesIO(as_pdf(sheet, "a4")))
    assert reader.root_object["/Lang"] == CODE
    for text in (reader.pages[0].extract_text(), words_on(rules)):
        assert disguised("because he is angry") in " ".join(text.split())
        assert escapes(text) == []
    assert disguised("Record sheet") not in rules


def test_a_hidden_type_that_a_printed_rule_names_is_translated():
    program = program_of("""
        piece Marker:
            strength: 0 to 3 = 1
            define spent = strength = 0
        labels:
            | name   | hidden |
            | Marker | x      |
        steps turn:
            FOR EACH m IN Marker WHERE m.strength > 1 OR m.spent:
                say "Flip {m}."
    """)
    with speaking(language_for(program)):
        sheet = compose(program, Supplied())
    sheet.credit = ""
    text = words_on(as_html(sheet, "a4").decode())
    assert disguised("Marker") in text
    assert not {"Marker", "strength", "spent"} & {*escapes(text)}


def test_a_paragraph_may_move_its_values_and_icons():
    sheet = sheet_in(GERMAN)
    icon, *rest = sheet.aid[0].text
    assert (sheet.title, icon.picture.path, icon.picture.words) == ("Der Oger", "club.svg", "Keule")
    assert rest == [Span(" trifft "), Span("2,5", "strong"), Span(" Felder", "strong"), Span(" weit.")]


def test_a_translated_paragraph_is_text_and_places_nothing_new():
    strange = "{club.svg} `{reach}` {{{{wounds}}}} ![x](club.svg) <b>#x</b> &amp; [a](b)"
    (paragraph, _) = sheet_in({LOOK: strange}).aid
    assert text_of(paragraph.text) == "hit 2,5 {{wounds}} ![x](club.svg) <b>#x</b> &amp; [a](b)"
    (paragraph, _) = sheet_in({LOOK: "Schau {wounds} weit."}).aid
    assert text_of(paragraph.text) == "Look 2,5 hexes far, then hit."


def test_conditions_and_steps_are_german_sentences():
    sheet = sheet_in(GERMAN, make=compose)
    entries = {text_of(entry.title): entry for chapter in sheet.chapters for entry in chapter.entries}
    near, seen, _ = entries["Mood"].chart
    assert text_of(near.answer) == "„[Wunden] Felder vor“"
    assert text_of(seen.text) == "Prüfe, ob du „Wird er gesehen?“ bejahst und Wunden mindestens 2 ist."
    loop = text_of(entries["Turn"].lines[0].text)
    assert loop == "Je Lager: Falls leer für Lager nicht gilt: Erhöhe Wunden um 2W6."


def test_the_one_column_that_an_option_leaves_of_a_grid_is_headed_in_the_language():
    program = program_of(
        "fact hard: yes/no = no\nfact n: 1 to 2\n"
        "table reach:\n    | n \\ hard || yes | no |\n    | 1 || 4 | 2 |\n    | 2 || 5 | 3 |\n"
    )
    with speaking(language_of(program, "de")):
        (entry,) = compose(program, Supplied(), short=True).chapters[1].entries
    assert list(map(text_of, entry.grid.header)) == ["n", "Ergebnis"]


def test_a_language_may_run_from_right_to_left():
    sheet = sheet_in({("aid", "The ogre"): "העוג"}, "he")
    assert b'<html lang="he" dir="rtl">' in as_html(sheet, "a4")
    assert (
        PdfReader(io.BytesIO(as_pdf(sheet, "a4"))).root_object["/ViewerPreferences"]["/Direction"] == "/R2L"
    )


def test_a_letter_that_no_font_has_is_named_wherever_it_comes_from():
    (warning,) = font_warnings(sheet_in({("paperfoe: an arrow of a flowchart", "yes"): "\U0010fffd"}, "fr"))
    assert "U+10FFFD" in warning.message


def test_the_command_and_the_studio_print_the_same(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for path, text in (files := files_with(GERMAN)).items():
        (tmp_path / "ogre" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "ogre" / path).write_text(text, encoding="utf-8")
    assert paperfoe("print ogre --language de -o ogre.html").code == 0
    page, desk = Path("ogre.html").read_text(encoding="utf-8"), desk_of(files)
    assert "<h1>Der Oger</h1>" in page
    assert paper.print_choices(desk)["languages"] == {"en": "English", "de": "Deutsch"}
    printing = {"language": "de", "paper": "a4", "rules": "designed", "parts": "both", "options": {}}
    assert paper.preview(desk, printing)["html"] == page
    refused = paperfoe("print ogre --language fr -o fr.html")
    assert (refused.code, Path("fr.html").exists()) == (1, False)
