"""`paperfoe translate`, and what `check` says of a translation."""

import shutil
import subprocess
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from paperfoe import load
from paperfoe.language.own_words import own_entries
from paperfoe.translating.likeness import Likeness
from paperfoe.translating.plurals import plural_forms
from support.command_line import paperfoe, write, write_pack

RULES = """\
choice Mood: Calm, Wild
fact mood: Mood = Calm
fact foes: 0 to 9 = 2
steps turn:
    say "The {mood} raiders burn the farm."
    say "They see {foes: foe/foes}, with a 50% chance of {max(foes, 1)} more."
    say "They rest."
"""
FIXTURES = Path(__file__).parents[1] / "fixtures"
WORDS = Path("bot/words/de.po")
BURN = "The {mood} raiders burn the farm."
SEE = "They see {foes} foe, with a 50% chance of {max(foes, 1)} more."


@pytest.fixture(autouse=True)
def bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack("bot", RULES)
    assert paperfoe("translate bot de").code == 0


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    write(path, text.replace(old, new))


def fill(words, translation, path=WORDS):
    edit(path, f'msgid "{words}"\nmsgstr ""', f'msgid "{words}"\nmsgstr "{translation}"')


def entry(words, path=WORDS):
    with Path(path).open("rb") as file:
        return read_po(file).get(words)


def line_with(words):
    return next(at for at, line in enumerate(WORDS.read_text("utf-8").split("\n"), 1) if words in line)


def problems(pack="bot"):
    found = paperfoe(f"check {pack} --format json").json["problems"]
    return [(each["severity"], each["line"], each["message"]) for each in found]


def test_a_new_file_is_plain_gettext_with_no_made_up_people():
    text = WORDS.read_text(encoding="utf-8")
    assert '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"' in text
    assert [each for each in ("-format", "EMAIL", "FULL NAME", "YEAR", "fuzzy") if each in text] == []
    assert entry(BURN).locations == [("bot.rules", 5)]
    assert entry(BURN).auto_comments == ["An order.", "{mood} is one of Calm, Wild."]


def test_updating_keeps_work_marks_changes_and_then_changes_nothing():
    fill(BURN, "Die Räuber ({mood}) brennen den Hof nieder.")
    fill("They rest.", "Sie rasten.")
    edit(WORDS, "#: bot.rules:5", "# Nicht zu grob!\n#: bot.rules:5")
    edit(WORDS, '"MIME', '"X-Generator: Poedit 3.4\\n"\n"MIME')
    write("bot/bot.rules", RULES.replace("the farm", "the old farm").replace("They rest.", "Night falls."))

    assert "0 of 12 translated, 1 to look at again" in paperfoe("translate bot de").out
    changed, text = entry("The {mood} raiders burn the old farm."), WORDS.read_text(encoding="utf-8")
    assert (changed.fuzzy, changed.string) == (True, "Die Räuber ({mood}) brennen den Hof nieder.")
    assert changed.user_comments == ["Nicht zu grob!", f'| msgid "{BURN}"']
    assert '#~ msgid "They rest."\n#~ msgstr "Sie rasten."' in text
    assert "X-Generator: Poedit 3.4" in text
    assert "is up to date" in paperfoe("translate bot de").out
    if shutil.which("msgfmt"):
        checked = subprocess.run(["msgfmt", "-c", "-o", "de.mo", WORDS], capture_output=True, check=True)
        assert not checked.stderr

    write("bot/bot.rules", RULES)
    assert "2 of 12 translated." in paperfoe("translate bot de").out
    assert entry("They rest.").string == "Sie rasten."


def test_an_unfinished_entry_does_not_come_back_as_finished():
    edit(WORDS, 'msgid "They rest."\nmsgstr ""', '#, fuzzy\nmsgid "They rest."\nmsgstr "Sie rosten."')
    for rules in (RULES.replace("They rest.", "Night falls."), RULES):
        write("bot/bot.rules", rules)
        paperfoe("translate bot de")
    assert (entry("They rest.").fuzzy, entry("They rest.").string) == (True, "Sie rosten.")


def test_a_changed_text_is_found_among_thousands():
    likeness = Likeness([f"Move unit {number} toward the hill." for number in range(3000)])
    assert [likeness.nearest(f"Move unit {at} toward the ridge.") for at in (7, 2999)] == [7, 2999]
    assert likeness.nearest("Roll 7 dice.") is None


@pytest.mark.parametrize(
    ("code", "forms"), [("fr", "nplurals=2; plural=(n > 1);"), ("ja", "nplurals=1;"), ("pl", "nplurals=3;")]
)
def test_plural_forms_are_the_usual_ones(code, forms):
    assert plural_forms(code).startswith(forms)


def test_a_copy_of_another_language_gets_its_own_plural_forms_and_paperfoes_words():
    for form in ("msgstr[0]", "msgstr[1]"):
        edit(WORDS, f'{form} ""', f'{form} "{{foes}} oder {{max(foes, 1)}}"')
    shutil.copy(WORDS, "bot/words/pl.po")
    assert "Of paperfoe’s own words: 0 of" in paperfoe("translate bot pl").out
    assert (entry(SEE, "bot/words/pl.po").fuzzy, len(entry(SEE, "bot/words/pl.po").string)) == (True, 3)
    german, polish = paperfoe("check bot --format json").json["translations"]
    counts = {"entries": 12, "translated": 1, "changed": 0}
    assert german == {"file": str(WORDS), "language": "de", **counts}
    assert (polish["entries"], polish["changed"], polish["paperfoe"]["translated"]) == (12, 1, 0)
    assert polish["paperfoe"]["entries"] == len({each.key for each in own_entries()})


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: f'{text}\n#, fuzzy\n#~| msgid "Old"\n#~ msgid "Older"\n#~ msgstr "Älter"\n'.encode(),
        lambda text: text.replace('msgstr "Sie ru', 'msgstr ""\n"Sie "\n"ru').encode(),
    ],
    ids=["bom", "utf-16", "crlf", "poedit's obsolete entry", "wrapped"],
)
def test_a_file_is_read_as_other_programs_save_it(saved):
    fill("They rest.", "Sie ruhen müde.")
    write(WORDS, saved(WORDS.read_text(encoding="utf-8")))
    assert "1 of 12 translated." in paperfoe("translate bot de").out
    assert "Sie ruhen müde." in paperfoe("run bot --language de").out
    assert problems() == []


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ('msgstr "Sie rasten. (here)', "The quotes on this line do not pair up."),
        ('msgstr "Sie "rasten" (here)."', "The quotes on this line do not pair up."),
        ("msgstr „Sie rasten (here).“", "The quotes on this line do not pair up."),
        ('msgstr "A (here)"\nmsgstr "B"', "This entry has 2 translations, where there is room for 1."),
        ('msgstr "A"\n\nmsgid "They rest."\nmsgstr "B"', "This entry is already on line"),
        ('msgstr ""\nSie rasten (here).', "This translation cannot be read from here on."),
    ],
)
def test_damage_is_reported_with_its_line_and_never_overwritten(written, message):
    edit(WORDS, 'msgid "They rest."\nmsgstr ""', f'msgid "They rest."\n{written}')
    line = line_with("(here)") if "(here)" in written else line_with('msgstr "B"') - 1
    before = WORDS.read_bytes()
    ((severity, at, said),) = problems()
    assert (severity, at, said[: len(message)]) == ("warning", line, message)
    refused = paperfoe("translate bot de")
    assert (refused.code, message in refused.err, WORDS.read_bytes()) == (1, True, before)


def test_check_reports_misplaced_values_missing_forms_and_members_that_read_alike():
    fill(BURN, "Die Räuber ({Laune}) zündeln.")
    fill("Calm", "Ruhig | r")
    fill("Wild", "Rasend | R")
    edit(WORDS, 'msgstr[0] ""\nmsgstr[1] ""', 'msgstr[0] "{foes} Feind"\nmsgstr[1] "{foes} Feinde"')
    assert [found[1:] for found in problems()] == [
        (line_with("Rasend"), "`R` stands for both `Wild` and `Calm`, so players cannot tell them apart."),
        (
            line_with("Laune"),
            "This translation has `{Laune}`, which the original lacks. Players get the original instead.",
        ),
        (line_with("Feind"), "This translation lacks `{max(foes, 1)}`. Players get the original instead."),
    ]
    edit(WORDS, '\nmsgstr[1] "{foes} Feinde"', "")
    assert problems()[-1] == ("warning", line_with("Feind"), "This entry needs 2 plural forms, and has 1.")
    fill("They rest.", "Zzz" * 400)
    assert problems()[-1][2].startswith("This translation is far longer")
    assert (paperfoe("check bot").code, paperfoe("check bot --strict").code) == (0, 1)


def test_neither_an_unfinished_translation_nor_another_programs_file_fails_a_strict_check():
    write("bot/words/fr.po", 'msgid "Hello\n')
    write("bot/words/messages.po", 'msgid "Hello"\nmsgstr "Hallo"\n')
    write("bot/words/it.po", b"\x00\x01\x02")
    checked = paperfoe("check bot --strict")
    assert (checked.code, "3 notes" in checked.out) == (0, True)
    assert f"Deutsch ({WORDS}): 0 of 12 translated." in checked.out
    write("bot/words/en.po", "hello\n")
    assert load("bot").languages == {"en": "English", "de": "Deutsch"}
    assert load("bot").in_language("en").new_game().turn()[-1] == "They rest."
    WORDS.rename("bot/words/german.po")
    assert "german.po:1:1: warning: `words/german.po` is not named for a" in paperfoe("check bot").out


def test_lone_files_in_one_folder_share_a_file_without_undoing_each_other():
    write("a.rules", 'steps turn:\n    say "Attack now."\n')
    write("b.rules", 'steps turn:\n    say "Retreat at once."\n')
    paperfoe("translate a.rules de")
    fill("Attack now.", "Greif an.", "words/de.po")
    assert paperfoe("translate b.rules de").code == 0
    assert "is up to date" in paperfoe("translate b.rules de").out
    assert paperfoe("run a.rules --language de").out == "Greif an.\n"


def test_an_addon_with_no_rules_carries_a_translation_of_its_host():
    assert paperfoe("translate bot de --addon bot-de").code == 0
    fill("They rest.", "Sie rasten.", "bot-de/words/de.po")
    assert entry(BURN, "bot-de/words/de.po").locations == [("bot/bot.rules", 5)]
    assert paperfoe("install bot").code == 0
    for line in ("check bot-de --strict", "test bot-de", "pack bot-de", "install bot-de-1.0.0.zip"):
        assert paperfoe(line).code == 0, line
    shutil.rmtree("bot-de")
    shutil.rmtree("bot")
    assert "Sie rasten." in paperfoe("run bot --with bot-de --language de").out
    refused = paperfoe("translate bot fr")
    assert (refused.code, "paperfoe translate bot fr --addon bot-fr" in refused.err) == (1, True)


def test_an_addon_with_rules_leaves_to_its_host_what_that_has_translated():
    fill("They rest.", "Sie rasten.")
    write_pack("more", 'event flee "You flee":\n    say "They jeer."\n', extends="bot")
    paperfoe("translate more de")
    held = [bool(entry(words, "more/words/de.po")) for words in ("They jeer.", BURN, "They rest.")]
    assert held == [True, True, False]


def test_a_language_is_given_by_its_code():
    assert "`german` is not the code of a language" in paperfoe("translate bot german").err
    assert paperfoe("translate bot PT-br").code == 0
    assert sorted(path.name for path in WORDS.parent.iterdir()) == ["de.po", "pt_BR.po"]


def test_the_first_translations_still_name_their_entries_rightly():
    shutil.copytree(FIXTURES / "saved-game", "saved-game")
    shutil.copy(FIXTURES / "translation-1.zip", ".")
    (progress,) = paperfoe("check translation-1.zip --format json").json["translations"]
    assert progress["translated"] == 5
    said = paperfoe('run translation-1.zip setup --language de --set "raiders=Ulf, Bo" --answers wütend')
    assert said.out == "Ulf und Bo sind rasend.\n"
