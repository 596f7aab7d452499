"""The edits that a problem's hint spells out, for an editor to make with one click."""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast

from paperfoe.analysis.mending.marked import IN_ITS_PLACE, in_place_of
from paperfoe.problems import Place, Problem, closest
from paperfoe.problems.mend import Edit, Understood
from paperfoe.syntax.outline import margin_of

AS_HINTED = {
    **{kind: (words,) for kind, words in IN_ITS_PLACE.items()},
    "syntax.backward_span": ("{high} to {low}",),
    "syntax.blank_test": (" any",),
    "syntax.comment_mark": ("#",),
    "syntax.decimal_comma": ("{number}",),
    "syntax.never_opened": ("",),
    "syntax.thousands": ("{number}",),
    "meaning.near_name": ("{near}",),
    "meaning.needs_roll": ("roll {marked}",),
    "meaning.prefer_which_end": ("HIGHEST {marked}", "LOWEST {marked}"),
}
"""What goes in the place that is marked. Mending passes over those that only the author can be sure of."""
WORDS = re.compile(r"""[^\s"“”„'\[\](){}#:,|]+""")
NEGATING = ("un", "in", "im", "dis", "no", "non", "not")
MOST_WORDS = 30
LONGEST_TITLE = 30


class Fix(NamedTuple):
    title: str
    """As in a message, the author's words are between backticks."""
    edits: tuple[Edit, ...]


def fixes_for(found: Problem) -> list[Fix]:
    """Each is an alternative to the others. There are none unless the hint says just what to write."""
    place = found.place
    if not place or place.cell or place.line > len(place.source.lines):
        return []
    if isinstance(found, Understood):
        if found.edits:
            return [Fix(_title(found.edits), found.edits)]
        found = cast(Problem, found.values["reason"])
    if example := found.values.get("example_text"):
        return [_with_example(place, str(example))]
    lines = Place.of_line(place.source, place.line).through(Place.of_line(place.source, place.end_line))
    rewrites = [(Edit(lines, text),) for text in _rewritten(found, place) if text != _text_of(lines)]
    return [Fix("Add the brackets" if found.code == "and-or" else _title(each), each) for each in rewrites]


def _rewritten(found: Problem, place: Place) -> Iterator[str]:
    """The whole of the place's lines, as the hint would have them."""
    lines, values = place.source.lines[place.line - 1 : place.end_line], found.values
    if found.code == "and-or":
        bracketed = str(values["read"]).split("\n")
        yield "\n".join(margin_of(old) + new.strip() for old, new in zip(lines, bracketed, strict=True))
    elif len(lines) > 1:
        return
    elif suggestion := values.get("suggestion"):
        if misspelt := _misspelt(place, str(suggestion)):
            yield lines[0][: misspelt.column - 1] + str(suggestion) + lines[0][misspelt.end_column - 1 :]
    elif found.kind == "syntax.indented_declaration":
        yield lines[0].lstrip()
    elif found.kind == "syntax.after_colon":
        head, rest = lines[0][: place.column - 1], lines[0][place.column - 1 :]
        yield f"{head.rstrip()}\n{margin_of(head)}    {rest}"
    elif found.kind == "syntax.invisible":
        yield lines[0].replace(chr(int(str(values["number"]).removeprefix("U+"), 16)), "")
    elif found.kind == "syntax.dollar":
        yield lines[0][: place.column - 1] + lines[0][place.column :]
    elif not _is_opposite(place.words, str(values.get("near"))):
        for words in AS_HINTED.get(found.kind, ()):
            yield in_place_of(place, lines[0], words.format_map({**values, "marked": place.words}))


def _is_opposite(one: str, other: str) -> bool:
    """`unshaken` is near `shaken`, and one click must not turn a rule round."""
    shorter, longer = sorted((one.casefold(), other.casefold()), key=len)
    return longer.endswith(shorter) and longer.removesuffix(shorter).rstrip("_") in NEGATING


def _misspelt(place: Place, suggestion: str) -> Place | None:
    """A mark may take in more than the name, such as its quotes, or all of a comment."""
    marked = place.source.lines[place.line - 1][place.column - 1 : place.end_column - 1]
    words = list(WORDS.finditer(marked))[:MOST_WORDS]
    runs = {
        marked[first.start() : last.end()]: (first.start(), last.end())
        for at, first in enumerate(words)
        for last in words[at:]
    }
    if not (meant := next(iter(runs)) if len(runs) == 1 else closest(suggestion, runs)):
        return None
    start, end = runs[meant]
    return place._replace(column=place.column + start, end_column=place.column + end)


def _with_example(place: Place, example: str) -> Fix:
    """It mends nothing. It keeps the case that breaks a claim, as the hint says to."""
    last = Place.of_line(place.source, len(place.source.lines))
    gap = "\n" if place.source.text.endswith("\n") else "\n\n"
    end = last._replace(column=last.end_column)
    return Fix("Keep this case as an example", (Edit(end, f"{gap}{example.rstrip()}\n"),))


def _text_of(lines: Place) -> str:
    return "\n".join(lines.source.lines[lines.line - 1 : lines.end_line])


def _title(edits: tuple[Edit, ...]) -> str:
    """If just a few words are new, it names them."""
    before, after = (
        re.findall(r"\s+|\d+[.,]\d+|\w+|.", text) for text in (_text_of(edits[0].place), edits[0].text)
    )
    while before and after and before[0] == after[0]:
        del before[0], after[0]
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    old, new = "".join(before).strip(), "".join(after).strip()
    is_plain = (old + new).isprintable() and "`" not in old + new and 0 < len(old + new) <= LONGEST_TITLE
    if len(edits) > 1 or "\n" in edits[0].text or not is_plain:
        return "Make this change"
    return f"Change `{old}` to `{new}`" if old and new else f"Add `{new}`" if new else f"Take out `{old}`"
