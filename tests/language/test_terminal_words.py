"""`play` and `run` in the player's language."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

from paperfoe.cli.main import main
from paperfoe.cli.playing import languages, opening, screen, terminal, vocabulary
from paperfoe.cli.playing.commands import COMMANDS
from paperfoe.game.board.lettering import Page
from paperfoe.language import speaking
from paperfoe.loading.packs import load_program
from paperfoe.meaning.entries import text_entry
from paperfoe.meaning.languages import language_of
from support.command_line import paperfoe, write, write_pack
from support.made_up import CODE, disguised, escapes, made_up

RULES = """
choice Mood: Calm, Angry, Careful
choice Level: Easy, Hard
fact level: Level = Easy, option, ask "How hard?"
fact mood: Mood, each turn, ask "What mood?"
fact noise: 0 to 3, each turn, ask "How much noise?"
fact alert: 0 to 20 = 0
fact weather: Mood
piece Scout:
    at: point
    tired: yes/no = no
pieces of Scout:
    | name  | at     |
    | Ash   | [1, 2] |
    | Birch | [5, 4] |
board:
    SHOW Scout AT at, WITH tired
steps turn:
    add noise to alert
    IF noise = 3 THEN finish "He runs away."
    IF alert + d6 >= 2 THEN say "He looks round." BECAUSE "he has heard enough"
    FOR EACH scout IN Scout:
        say "{scout} is {mood}."
    IF ask "Can he see you?" THEN say "He shouts."
event decoy(loudness: 1 to 3) "You throw a stone":
    add loudness to alert
    say "He looks the other way."
event dusk "End of the day":
    say "He lights a lamp."
event rest "You rest":
    ONLY IF alert > 15 BECAUSE "It is too early."
    say "All is quiet."
"""
OMENS = """
deck omens of Omen
cards in omens:
    | name  |
    | Storm |
    | Rain  |
choose watcher:
    FROM scout IN Scout
    ON A TIE ask
steps watch:
    let omen = draw from omens
    say "{omen}: {watcher}"
"""
GERMAN = {
    ("event", "End of the day"): "Ende des Tages",
    ("card Omen", "Storm"): "Sturm",
    (None, "What mood?"): "Welche Laune?",
    (None, "How much noise?"): "Wie viel Lärm?",
    (None, "He looks round."): "Er schaut sich um.",
    (None, "he has heard enough"): "er hat genug gehört",
    (None, "{scout} is {mood}."): "{scout} ist {mood}.",
    (None, "He looks the other way."): "Er schaut weg.",
    ("member Mood", "Calm"): "Ruhig",
    ("member Mood", "Angry"): "Hilfe",
    ("member Mood", "Careful"): "Verlaufen",
    ("fact", "noise"): "Lärm",
    ("fact", "alert"): "警戒",
    ("piece Scout", "Ash"): "白蜡树",
    ("event", "You throw a stone"): "Du wirfst einen Stein | stein",
    ("event", "You rest"): "Du rastest | ende",
}


@pytest.fixture(autouse=True)
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_pack("bot", RULES)
    entries = (
        f'msgctxt "{context}"\n' * bool(context) + f'msgid "{original}"\nmsgstr "{german}"\n'
        for (context, original), german in GERMAN.items()
    )
    write("bot/words/de.po", "\n".join(entries))


@pytest.fixture
def keyboard(monkeypatch):
    for module in (screen, terminal, opening, languages):
        monkeypatch.setattr(module, "at_keyboard", lambda: True)
    monkeypatch.setenv("COLUMNS", "120")


def play(*lines, flags="--language de", pack="./bot", save="game.json", code=0):
    command = ["play", pack, "--seed", "1", *["--save", save] * bool(save), *flags.split()]
    result = CliRunner().invoke(main, command, "".join(f"{line}\n" for line in lines))
    assert result.exit_code == code, result.output
    return result.output


def in_order(output, *parts):
    at = 0
    for part in parts:
        assert part in output[at:], f"{part!r} is not in:\n{output[at:]}"
        at = output.index(part, at) + len(part)


def test_a_game_that_uses_every_command_shows_no_untranslated_word(keyboard):
    translated, _ = made_up(load_program("./bot", ()), [text_entry("A bot for a test.")])
    write(f"bot/words/{CODE}.po", translated.packs[0].read(f"words/{CODE}.po"))
    script = [
        *("what", "level", "hard", "start"),
        *("help", "facts", "log", "9", "2", "why", "why 9", "why more", "set noise 1", "ca", "cal"),
        *("you throw a stone", "cancel", "you throw a stone 2", "first", "events", "no"),
        *("facts all", "facts ash", "facts zzz", "facts hidden", "board", "log 1", "why 2", "why more 2"),
        *("set", "set alert", "3", "set ash.tired to yes", "set zzz 1", "forget alert", "you rest"),
        *("undo", "redo", "undo 2", "redo 2", "undo turn", "redo", "undo x", "redo x", "r", "zzz", "halp"),
        *("/language", "turn", "3", "why", "quit"),
    ]
    assert set(COMMANDS) <= {line.partition(" ")[0] for line in script}
    output = play(*map(disguised, script), flags=f"--language {CODE}", save="1")
    steps = ["How hard?", "At any prompt:", "Cancelled.", "Waiting until", "He looks the other way."]
    steps += ["It is too early.", "puts that back.", "To change the language", "The game is over."]
    in_order(output, *map(disguised, steps))
    # Each language is listed by its code and its own name.
    assert escapes(output.replace("bot/bot.rules", "")) == ["en", "English", "de", "Deutsch", CODE], output


def test_german_and_english_commands_do_the_same():
    german = ["2", "warum", "setze lärm auf 1", "ruhig", "nein", "ang", "spielplan", "stein 2", "zurueck"]
    german += [
        "Wiederholen",
        "zurück 1 zug",
        "wiederholen",
        "vergiss 警戒",
        "verlauf 1",
        "ereignisse",
        "ende",
    ]
    english = ["2", "why", "set noise to 1", "calm", "no", "fa", "board", "decoy 2", "undo"]
    english += ["redo", "undo 1 turn", "redo", "forget alert", "log 1", "events", "quit"]
    output = play(*german)
    in_order(
        output, "Wie viel Lärm?", "Er hat genug gehört.", "白蜡树 ist Ruhig.", "Er schaut weg.", "stein "
    )
    Path("game.json").unlink()
    replies = [re.findall("^(?!>|  = ).+", each, re.MULTILINE) for each in (output, play(*english))]
    assert replies[0] == replies[1]


def test_an_answer_that_is_also_a_command_is_treated_as_in_english():
    output = play("1", "verlauf", "/hilfe", "hilfe", "zurück", "verl")
    in_order(output, "Um „Verlaufen“ zu antworten", "  zurück  ", "Birch ist Hilfe.", "Birch ist Verlaufen.")


def test_an_event_with_a_commands_word_is_listed_as_it_can_be_typed():
    output = play("1", "ruhig", "n", "ereignisse", "Ende des Tages", "ereignisse ende")
    in_order(output, "  Ende des Tages ", "  ereignisse ende ", "He lights a lamp.", "> ", "too early")


def test_the_commands_that_german_messages_name_are_german():
    with speaking(language := language_of(load_program("./bot", ()), "de")):
        english = {command for command in COMMANDS if vocabulary.word_for(command) != command}
    assert english == set(COMMANDS)
    words = " ".join(form for forms in language.translations.values() for form in forms.values())
    assert english.isdisjoint(re.findall(r"`(\w+)[ `]", words))


def test_the_language_changes_in_mid_game_and_the_turn_is_told_again():
    output = play("1", "language", "/language xx", "language Deutsch", "sprache en", "calm", flags="")
    in_order(
        output,
        *("He looks round.", "/language de  Deutsch", "Choose `en` (English) or `de` (Deutsch)."),
        *("Er schaut sich um.", "Welche Laune?", "He looks round.", "What mood?", "Ash is Calm."),
    )


@pytest.mark.parametrize(
    ("rules", "line", "said"),
    [
        ('event language(code: text):\n    say "Event {code}."', "/language de", "Event de."),
        ('event language_lesson(code: text):\n    say "Event {code}."', "language de", "Event de."),
        ('fact word: text, each turn, ask "Word?"', "language de", "Said language de."),
        ('choice Art: Languages, War\nfact word: Art, each turn, ask "Word?"', "language", "Said Languages."),
        (
            "choice Art: Language, War\nrecord Lesson:\n    art: Art\n    hours: 0 to 9\n"
            'fact word: Lesson, each turn, ask "Word?"',
            "language 3",
            "hours 3",
        ),
    ],
)
def test_the_language_command_takes_no_word_from_a_pack(rules, line, said):
    turn = 'say "Said {word}."' if "word" in rules else 'say "Hello."'
    write("bot/bot.rules", f"{rules}\nsteps turn:\n    {turn}\n")
    assert said in play(line, flags="")


def test_a_script_hears_the_original_whatever_the_save_remembers():
    play("1")
    output = play("help", flags="")
    assert "What mood?" in output
    assert "language" not in output


def test_a_person_goes_on_in_the_language_of_the_save(keyboard):
    play("/language de", "", "1", flags="", save=None)
    in_order(play("vielleicht", "j", flags="", save=None), "Weiterspielen?", "Antworte", "in Zug 1", "Laune?")
    in_order(play("nein", "", flags="", save=None), "Die alte Partie", "Wie viel Lärm?")
    play("", flags="--language en", save=None)
    assert "Resume it?" in play("", flags="", save=None)


def test_a_person_is_told_once_of_each_language_that_can_be_read(keyboard):
    write("bot/words/fr.po", "this is not gettext")
    output = play("", "1", "help", flags="")
    assert output.count("Dieser Bot spricht auch Deutsch: Tippe `/language de`") == 1
    assert "/language  " in output
    assert "Deutsch" not in play(flags="--language en")
    assert play("/language de", flags="--new").count("A bot for a test.") == 2


def test_an_unknown_language_is_refused_with_the_choices():
    assert "Choose `en` (English) or `de` (Deutsch)." in play(flags="--language deutsch", code=1)
    assert not Path("game.json").exists()
    assert paperfoe("run ./bot --language fr --json").json["problems"][0]["code"] == "bad-value"


def test_columns_line_up_and_lines_fit_with_wide_letters(keyboard, monkeypatch, capsys):
    output = play("", "2", "ruhig", "nein", "angaben alle", "spielplan")
    facts = re.findall(r"^  (?:Lärm|警戒) +(?=[(2])", output, re.MULTILINE)
    places = re.findall(r"^.*(?:白蜡树|Birch) +(?=\d[,;] \d +nein)", output, re.MULTILINE)
    for cells in (facts, places):
        assert len(cells) == 2, output
        assert cell_len(cells[0]) == cell_len(cells[1])
    page = Page()
    for row, name in enumerate(["白蜡树", "Ba\u0308r"]):
        page.write(0, row, name)
        page.write(8, row, "|")
    assert page.lines() == ["白蜡树  |", "Ba\u0308r     |"]
    monkeypatch.setenv("COLUMNS", "40")
    screen.show("白蜡树" * 20, opening=" 1. ")
    lines = capsys.readouterr().out.splitlines()
    assert max(map(cell_len, lines)) < 40
    assert max(map(cell_len, play("wasauchimmer").replace("> ", "").splitlines())) < 40
    assert "".join(line[4:] for line in lines) == "白蜡树" * 20


def test_a_pipe_that_lacks_a_letter_does_not_stop_the_game():
    command = [sys.executable, "-m", "paperfoe", "play", "./bot", "--language", "de", "--save", "game.json"]
    typed = "1\nruhig\nzurück\n".encode("cp437") + b"ruhig\n"
    done = subprocess.run(
        command, input=typed, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"}
    )
    assert done.returncode == 0, done.stderr
    in_order(done.stdout.decode("cp437"), "Wie viel Lärm?", "??? ist Ruhig.", "> zurück", "??? ist Ruhig.")


def test_run_tells_its_words_and_keeps_its_names():
    line = "run ./bot --seed 1 --set noise=1 --answers"
    original, german = (
        paperfoe(f"{line} calm,no --json").json,
        paperfoe(f"{line} ruhig,nein --json --language de").json,
    )
    assert german["said"] == ["Er schaut sich um.", "白蜡树 ist Ruhig.", "Birch ist Ruhig."]
    assert german["orders"][0]["text"] == "Er schaut sich um."
    assert "Er hat genug gehört." in german["orders"][0]["reasons"]
    assert german["orders"][1]["piece"] == "Ash"
    assert german | {"said": [], "orders": []} == original | {"said": [], "orders": []}
    assert paperfoe(f"{line} ruhig,nein --language de").out.splitlines() == german["said"]

    assert paperfoe("run ./bot '[Calm, Careful]' --language de").out == "Ruhig und Verlaufen\n"
    assert paperfoe("run ./bot Calm --language de --json").json["value"] == "Calm"
    assert "Wie viel Lärm?" in paperfoe("run ./bot --language de").err
    asked = paperfoe("run ./bot --language de --json").json["question"]
    assert (asked["fact"], asked["text"]) == ("noise", "Wie viel Lärm?")


def test_run_takes_a_card_and_one_of_a_tie_by_their_translations():
    write("bot/more.rules", OMENS)
    ran = paperfoe("run ./bot watch --language de --cards Sturm --answers 白蜡树")
    assert (ran.out, ran.err) == ("Sturm: 白蜡树\n", "")
