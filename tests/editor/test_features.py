"""Each feature on packs that exist only in memory."""

import subprocess
import sys

import pytest

from editor.packs import ADDON, CARET, HOST
from paperfoe.analysis.checking.report import Skipped
from paperfoe.editor.completion import Completion, completions
from paperfoe.editor.diagnostics import diagnostics
from paperfoe.editor.formatting import formatted
from paperfoe.editor.hover import hover
from paperfoe.editor.navigation import definition, references
from paperfoe.editor.outline import outline
from paperfoe.editor.rename import prepare_rename, rename
from paperfoe.editor.snapshot import FileId, Snapshot
from paperfoe.files.pack import Pack
from paperfoe.files.stores import Listing
from paperfoe.problems import Error

THINGS, TURN, DEMO = (FileId("host", path) for path in ("things.rules", "turn.rules", "scenarios/demo.yaml"))
MORE = FileId("extra", "more.rules")


def pack_of(files):
    return Pack.from_contents("", {path: text.encode() for path, text in files.items()})


def typed(text, file=MORE):
    """The host and its add-on with this text in one file, and the place of the `‸` in it."""
    snapshot = Snapshot([pack_of(HOST), pack_of(ADDON)]).with_texts({file: text.replace(CARET, "")})
    lines = text.partition(CARET)[0].split("\n")
    return snapshot, snapshot.place(file, len(lines), len(lines[-1]) + 1)


def where(snapshot, place):
    file = snapshot.file_of(place.source)
    assert place.source is snapshot.source(file)
    return file, place.line, place.words


def test_completion_on_a_half_written_line():
    found = completions(*typed('steps s:\n    say "😀 {best(1).‸'))
    assert found[0] == Completion("größe", "fact", "Unit.größe: 1 to 6")
    assert [each.label for each in found] == ["größe", "at", "temper", "friend", "name"]


def test_the_host_is_not_offered_its_addons_names():
    snapshot, at = typed("define d = ‸", FileId("host", "new.rules"))
    snapshot = snapshot.with_texts({MORE: "define bonus = 1\n"})
    assert "bonus" not in {each.label for each in completions(snapshot, at)}
    assert "bonus" in {each.label for each in completions(snapshot, snapshot.place(MORE, 1, 16))}


@pytest.mark.parametrize("text", ['define d = "😀 {le‸ad}"', "define d = (le‸ad +"])
def test_hover_and_definition_reach_into_the_host(text):
    snapshot, at = typed(text)
    found = hover(snapshot, at)
    assert where(snapshot, found.place) == (MORE, 1, "lead")
    assert "fact lead: 0 to 4" in found.markdown and "How far ahead" in found.markdown
    assert where(snapshot, definition(snapshot, at)) == (THINGS, 5, "lead")


def test_places_from_a_file_that_does_not_parse_are_in_the_text_as_written():
    snapshot, at = typed("fact gap: number\nrules r:\n    IF g‸ap >")
    assert where(snapshot, definition(snapshot, at)) == (MORE, 1, "gap")
    assert [where(snapshot, each.name_place) for each in outline(at.source)] == [
        (MORE, 1, "gap"),
        (MORE, 2, "r"),
    ]


def test_nothing_is_found_in_plain_words():
    cursor = typed('define d = "le‸ad"')
    assert (hover(*cursor), definition(*cursor), references(*cursor), completions(*cursor)) == (
        None,
        None,
        [],
        [],
    )


def test_references_in_both_packs():
    snapshot, at = typed("define d = le‸ad")
    uses = {where(snapshot, place) for place in references(snapshot, at, with_declaration=False)}
    assert uses == {(THINGS, 24, "lead"), (TURN, 8, "lead"), (MORE, 1, "lead")}
    assert {where(snapshot, place) for place in references(snapshot, at)} - uses == {(THINGS, 5, "lead")}


def test_the_outline_nests():
    mood, *_, card = outline(pack_of(HOST).source("things.rules"))
    assert (mood.kind, [each.name for each in mood.children]) == ("choice", ["Calm", "Very_angry"])
    assert (card.keyword, card.name, card.children[0].name) == ("card", "Rush", "urge")


@pytest.mark.parametrize(
    ("text", "tidy"),
    [("define  a=1\r\n", b"define a = 1\r\n"), ("define a = 1\n", None), ("define  a =", None)],
)
def test_formatting(text, tidy):
    assert formatted(pack_of({"a.rules": text}), "a.rules") == tidy


def test_diagnostics_say_what_errors_held_up():
    snapshot, _ = typed("define d = laed")
    [found], skipped, *_ = diagnostics(snapshot)
    assert (found.code, where(snapshot, found.place)) == ("unknown-name", (MORE, 1, "laed"))
    assert skipped == [Skipped("schemas"), Skipped("lints"), Skipped("proofs")]


def test_proofs_can_wait():
    snapshot, _ = typed("rules r:\n    IF lead > 1 THEN 1\n")
    assert "gap" in [found.code for found in diagnostics(snapshot).problems]
    assert "gap" not in [found.code for found in diagnostics(snapshot, ["lints"]).problems]


def test_a_problem_in_data_with_curly_quotes_is_in_the_right_packs_file():
    demo = FileId("extra", DEMO.path)
    snapshot, _ = typed("mood: “Cross”\n", demo)
    [found] = diagnostics(snapshot, ["schemas"]).problems
    assert where(snapshot, found.place) == (demo, 1, "“Cross”")


def test_a_rename_crosses_from_the_addon_into_the_host_and_its_scenario():
    snapshot, at = typed('extend steps turn:\n    say "{le‸ad} {lead}"\n')
    assert where(snapshot, prepare_rename(snapshot, at).place) == (MORE, 2, "lead")
    _, edits, warnings = rename(snapshot, at, "margin")
    after = snapshot.with_edits(edits)
    counts = {file: after.source(file).text.count("margin") for file in (THINGS, TURN, DEMO, MORE)}
    assert (counts, warnings) == ({THINGS: 2, TURN: 1, DEMO: 1, MORE: 2}, [])
    assert [found for found in diagnostics(after).problems if found.severity == "error"] == []
    assert "margin" not in snapshot.source(THINGS).text


def test_a_rename_tells_apart_files_of_one_name_in_two_packs():
    turn, demo = FileId("extra", TURN.path), FileId("extra", DEMO.path)
    snapshot = typed("# Close.\nlead: 1\n", demo)[0].with_texts({turn: "define d = lead\n"})
    after = snapshot.with_edits(rename(snapshot, snapshot.place(turn, 1, 12), "margin").edits)
    assert (after.source(turn).text, after.source(demo).text) == (
        "define d = margin\n",
        "# Close.\nmargin: 1\n",
    )
    assert after.source(DEMO).text == HOST[DEMO.path].replace("lead: 2", "margin: 2")


def test_other_addons_are_edited_or_warned_of():
    host = pack_of(HOST)
    alone, extra = Snapshot([host]), Snapshot([host, pack_of(ADDON)])
    at = alone.place(THINGS, 5, 6)
    edits = rename(alone, at, "margin", also_in=[extra]).edits
    assert len(edits) == 5 and "{margin}" in extra.with_edits(edits).source(MORE).text
    _, edits, [warning] = rename(alone, at, "margin", warn_of=[extra])
    assert len(edits) == 4 and "`extra` still uses `lead`" in warning.message


@pytest.mark.parametrize(
    ("new", "read_only", "reason"),
    [("mood", [], "would cause a problem"), ("margin", ["host"], "belongs to `host`")],
)
def test_a_rename_is_refused(new, read_only, reason):
    with pytest.raises(Error, match=reason):
        rename(*typed("define d = le‸ad"), new, read_only=read_only)


def test_an_addon_with_its_hosts_name_still_sees_the_host():
    snapshot = Snapshot([pack_of(HOST), Pack.from_contents("host", {"more.rules": b"define d = lead +"})])
    assert "fact lead" in hover(snapshot, snapshot.place(FileId("host", "more.rules"), 1, 13)).markdown


def test_any_store_will_do():
    class Counting(Listing):
        def _names(self):
            return ["one.rules", "two.rules"]

        def read(self, path):
            return f"define {path[:3]} = 1\n".encode()

    snapshot = Snapshot([Pack("counting", Counting())])
    assert "define two" in hover(snapshot, snapshot.place(FileId("counting", "two.rules"), 1, 8)).markdown


def test_a_place_from_another_snapshot_is_refused():
    with pytest.raises(ValueError, match="not in this snapshot"):
        hover(typed("define d = 1")[0], typed("define e = le‸ad")[1])


EVERY_FEATURE = f"""
import sys
sys.modules["lsprotocol"] = sys.modules["pygls"] = None
from paperfoe.editor import completion, diagnostics, formatting, hover, navigation, outline, rename, snapshot
from paperfoe.files.pack import Pack

def use_all():
    packs = [Pack.from_contents("", {{path: text.encode() for path, text in files.items()}})
             for files in {[HOST, ADDON]!a}]
    both = snapshot.Snapshot(packs)
    at = both.place(snapshot.FileId("extra", "more.rules"), 2, 12)
    for feature in (completion.completions, hover.hover, navigation.definition, navigation.references):
        assert feature(both, at)
    assert outline.outline(at.source) and rename.rename(both, at, "margin").edits
    assert formatting.formatted(packs[1].with_text("more.rules", "define  a=1"), "more.rules")
    assert not diagnostics.diagnostics(both).skipped

use_all()  # Loads paperfoe's own modules, grammar and schemas.
sys.addaudithook(lambda event, values: (event == "open" or event.startswith("os.")) and print(event, values))
use_all()
"""


def test_no_feature_needs_the_protocol_or_opens_a_file():
    ran = subprocess.run(
        [sys.executable, "-"], input=EVERY_FEATURE, capture_output=True, text=True, check=False
    )
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")
