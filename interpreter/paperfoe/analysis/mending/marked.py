"""Rewrites of just what an error has marked, where the error itself knows the right words."""

from collections.abc import Iterator

from paperfoe.analysis.mending.draft import Rewrite
from paperfoe.analysis.mending.spot import NAME, TEXT, Spot
from paperfoe.problems import Place
from paperfoe.problems.misspelling import is_misspelling
from paperfoe.syntax.words import DICE

IN_ITS_PLACE = {
    "syntax.other_spelling": "{spelling}",
    "syntax.dice_spelling": "{spelling}",
    "syntax.keyword_case": "{lower}",
    "syntax.wrong_link": "{link}",
    "syntax.no_colon": "{marked}:",
    "syntax.no_times": "{marked} TIMES",
    "syntax.colon_for_then": " THEN:",
    "syntax.full_stop": "",
    "syntax.needless_then": "",
    "syntax.test_equal": "",
    "syntax.test_not_equal": "not ",
    "syntax.test_or": ", ",
    "syntax.inch_mark": "\\{marked}",
    "meaning.other_spelling": "{spelling}",
    "meaning.steps_as_value": "do {marked}",
}


def as_the_error_says(spot: Spot) -> Iterator[Rewrite]:
    kind, values, marked = spot.problem.kind, spot.problem.values, spot.place.words
    suggestion = str(values.get("suggestion") or "")
    is_keyword = kind.startswith("syntax.") and marked.lower().rstrip("s") == suggestion.lower().rstrip("s")
    if suggestion and (is_keyword or is_misspelling(marked, suggestion)):
        yield _replaced(spot, suggestion)
    elif kind in IN_ITS_PLACE:
        yield _replaced(spot, IN_ITS_PLACE[kind].format_map({**values, "marked": marked}))
    elif kind == "syntax.no_comma":
        before = spot.line[: spot.place.column - 1]
        if before.strip():
            yield Rewrite({spot.number: f"{before.rstrip()}, {spot.line[len(before) :]}"})
    elif kind == "syntax.open_quote" and "#" not in marked:
        yield _replaced(spot, marked + '"')
    elif kind == "meaning.quoted_member":
        yield _replaced(spot, marked[1:-1].replace(" ", "_"))
    elif kind == "meaning.add_to_text" and (found := spot.match(rf"(.*{TEXT}) ?\+ ?({NAME})")):
        yield spot.becomes(f'{spot.written(found[1])[:-1]}{{{found[2]}}}"')
    elif kind == "meaning.change_by_equals":
        yield _replaced(spot, "set {name} to {value}".format_map(values))


def one_roll(spot: Spot) -> Iterator[Rewrite]:
    """With a second use of the block, one roll may have been meant for both."""
    if spot.problem.kind == "meaning.needs_roll" and _uses_of(spot, str(spot.problem.values["name"])) == 1:
        yield _replaced(spot, f"roll {spot.place.words}")


def each_die(spot: Spot) -> Iterator[Rewrite]:
    """`keep_highest(4d6, 3)`: the dice are wanted one by one, and `4d6` is their total."""
    dice = DICE.fullmatch(spot.place.words)
    if dice and spot.line[: spot.place.column - 1].endswith(("keep_highest(", "keep_lowest(")):
        yield _replaced(spot, f"roll dice({dice[1] or 1}, {dice[2]})")


def member_alone(spot: Spot) -> Iterator[Rewrite]:
    """`IF Angry`, where only one thing could be angry."""
    choice = spot.members.get(spot.place.words)
    if choice and spot.problem.kind == "meaning.member_as_condition":
        holders = [fact.name for fact in spot.program.all_facts() if fact.type is choice]
        holders += (block.name for block in spot.program.all_blocks() if block.gives is choice)
        if len(holders) == 1 and not spot.pack_has(rf"\(.*: *{choice.name}\b|\blet\b.*\b{holders[0]}\b"):
            yield _replaced(spot, f"{holders[0]} is {spot.place.words}")


def _uses_of(spot: Spot, name: str) -> int:
    return sum(getattr(meaning, "name", "") == name for _, meaning in spot.program.mentions)


def _replaced(spot: Spot, words: str) -> Rewrite:
    if spot.place.end_line != spot.place.line:
        return Rewrite({})
    return Rewrite({spot.number: in_place_of(spot.place, spot.line, words)})


def in_place_of(place: Place, line: str, words: str) -> str:
    """The line with these words where it is marked, and spaced as a writer would."""
    before, after = line[: place.column - 1], line[place.end_column - 1 :]
    if words[:1] in ("", " ", ":", ",") and before.strip() and not line.lstrip().startswith("|"):
        before = before.rstrip()
    if words[:1].isalpha() and before[-1:].isalnum():
        before += " "
    if words[-1:].isalpha() and after[:1].isalnum():
        after = " " + after
    return before + words + after


PROPOSERS = (as_the_error_says, one_roll, each_die, member_alone)
