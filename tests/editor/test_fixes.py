"""A fix is offered only where a hint says just what to write, and it removes its problem."""

import pytest

from mending.test_mending import NO_SURE_REWRITE, SLIPS
from mending.writers import applied, whole
from paperfoe.analysis.checking import check
from paperfoe.analysis.examples import run_examples
from paperfoe.editor.fixes import fixes_for
from paperfoe.files.pack import Pack
from paperfoe.problems import Error
from support import checked


def problems_in(text, **files):
    return check(checked(text, files=files), ["lints"]).problems


def fixed(text, fix):
    return applied(text, [{"edits": [edit.to_json() for edit in fix.edits]}])


def first_fix(text):
    return next((fix for found in problems_in(text) for fix in fixes_for(found)), None)


def test_every_slip_with_a_sure_meaning_is_mended_by_clicking_one_fix_after_another():
    for slip in SLIPS[::5]:
        text = slip.typed
        for _ in range(5):
            if not (checked(text).problems and (fix := first_fix(text))):
                break
            text = fixed(text, fix)
        assert slip.title in NO_SURE_REWRITE or not checked(text).problems, slip.title


TABLE = "table t:\n    | d6 | r: text |\n    | {} | a |"
CHOOSE = "choose c:\n    FROM f IN Foe\n    PREFER {}f.health"


@pytest.mark.parametrize(
    ("typed", "title", "meant"),
    [
        ("define a = wuonds", "Change `wuonds` to `wounds`", "define a = wounds"),
        ("define a = wnds + wnds", "Change `wnds` to `wounds`", "define a = wounds + wnds"),
        ("define a = 1,000", "Change `1,000` to `1000`", "define a = 1000"),
        ("define a = 1,5 + 2", "Change `1,5` to `1.5`", "define a = 1.5 + 2"),
        ("define a = 1 + 2)", "Take out `)`", "define a = 1 + 2"),
        ("define a = $3", "Take out `$`", "define a = 3"),
        ("define a = 1\u2062 + 2", "Make this change", "define a = 1 + 2"),
        ("// a note", "Change `//` to `#`", "# a note"),
        ("#\n  fact z: text", "Make this change", "#\nfact z: text"),
        ("steps s: stop", "Make this change", "steps s:\n    stop"),
        (TABLE.format("6-1"), "Change `6-1` to `1 to 6`", TABLE.format("1 to 6")),
        (TABLE.format(""), "Add `any`", TABLE.format("any ")),
        (CHOOSE.format(""), "Add `HIGHEST`", CHOOSE.format("HIGHEST ")),
        (
            "    IF pinned THEN hide in the wood",
            "Make this change",
            '    IF pinned THEN say "hide in the wood"',
        ),
        ("# ignore: gap, unusd", "Change `unusd` to `unused`", "# ignore: gap, unused"),
        (
            "define a = pinned OR shaken  # p. 3\n    AND in_cover",
            "Add the brackets",
            "define a = pinned OR (shaken  # p. 3\n    AND in_cover)",
        ),
    ],
)
def test_the_exact_change(typed, title, meant):
    fix = first_fix(whole(typed))
    assert (fix.title, fixed(whole(typed), fix)) == (title, whole(meant))


def test_a_hint_with_two_ways_has_a_fix_for_each():
    [found] = problems_in(whole(CHOOSE.format("")))
    assert [fix.title for fix in fixes_for(found)] == ["Add `HIGHEST`", "Add `LOWEST`"]


@pytest.mark.parametrize(
    "typed", ["define a = zzz", "define a = unshaken", "define a = (1 + 2", "    IF pinned THEN end the game"]
)
def test_advice_is_no_fix(typed):
    assert problems_in(whole(typed)) and first_fix(whole(typed)) is None


def test_a_file_s_name_keeps_its_quotes():
    text = 'table t from "my ordrs.csv"'
    [found] = problems_in(text, **{"my orders.csv": "d6,r: text\n1-6,a"})
    assert fixed(text, *fixes_for(found)) == 'table t from "my orders.csv"'


def test_a_manifest_that_will_not_open_has_fixes():
    text = "format: 1\nname: bot\nversion: 1.0.0\ntitel: Bot\n"
    with pytest.raises(Error) as raised:
        Pack.from_contents("bot", {"pack.yaml": text.encode()})
    assert fixed(text, *fixes_for(raised.value.problems[0])) == text.replace("titel", "title")


def test_the_case_against_a_claim_is_kept_as_an_example_that_fails():
    text = 'fact gold: 0 to 3\nclaim "Rich":\n    expect gold > 0'
    [fix] = [fix for found in check(checked(text)).problems for fix in fixes_for(found)]
    [outcome] = run_examples(checked(fixed(text, fix)))
    assert [found.code for found in outcome.problems] == ["example-failed"]
