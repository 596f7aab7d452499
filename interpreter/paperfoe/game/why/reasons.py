"""One line of an explanation, and the words for the values in it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from paperfoe.engine.trace import Called, Changed, Named, Read, Trace, TraceEntry, Worked
from paperfoe.engine.umpires.requests import Chance, Pick, Roll
from paperfoe.files.text import shortened
from paperfoe.game.why.audience import Audience
from paperfoe.game.why.figures import figure, numbers_in
from paperfoe.language import tr_count, tr_list
from paperfoe.meaning.phrases import phrase, phrase_count, remembered, told_as
from paperfoe.meaning.program import STARTED_BY_PLAY, FactKey
from paperfoe.meaning.reading.plain import plain
from paperfoe.meaning.reading.wording import brief, show
from paperfoe.meaning.values import Card, Piece, Record, Value
from paperfoe.meaning.worded import making_of
from paperfoe.problems import Place, english

LONGEST_VALUE = 120
MOST_VALUES = 8
MOST_LISTED = 6
MOST_SHOWN = 200
HAPPENINGS = frozenset({"roll", "cards", "answer"})
"""The kinds of reason that came from outside the rules, which no explanation leaves out."""


class Reason(NamedTuple):
    """`text` is the whole line; `details` holds the same things as data, for programs."""

    kind: str
    text: str
    place: Place | None = None
    inside: tuple[Reason, ...] = ()
    details: dict[str, Any] | None = None

    def to_json(self) -> dict[str, Any]:
        found: dict[str, Any] = {"kind": self.kind, "text": str(self.text)}
        if self.place:
            found |= {"file": self.place.file, "line": self.place.line}
        return found | (self.details or {}) | {"inside": [reason.to_json() for reason in self.inside]}


def abridged(reasons: Sequence[Reason], most: int, kept: frozenset[str]) -> list[Reason]:
    """As many levels as fit in `most` lines. Reasons of the `kept` kinds stay however deep they lie.

    With "because" among those, so do the rules and rows that give their author's reason.
    """
    levels, size, level = 0, 0, list(reasons)
    while level and (size := size + len(level)) <= most:
        levels, level = levels + 1, [inner for reason in level for inner in reason.inside]
    return _down_to(reasons, max(levels, bool(most)), kept)


def _down_to(reasons: Sequence[Reason], levels: int, kept: frozenset[str]) -> list[Reason]:
    found = []
    for reason in reasons:
        inside = _down_to(reason.inside, levels - 1, kept)
        stays = (
            levels > 0 or reason.kind in kept or ("because" in kept and "because" in (reason.details or {}))
        )
        found += [reason._replace(inside=tuple(inside))] if stays else inside
    return found


def clipped(text: str, width: int = LONGEST_VALUE) -> str:
    """It is still told as the whole text is."""
    short = shortened(text, width)
    return short if short == text and not making_of(text) else told_as(short, text)


def sentence(text: str) -> str:
    return text if text.rstrip('"”“»').endswith((".", "!", "?", "…", "。", "！", "？")) else text + "."


def listed(words: Sequence[str], most: int = MOST_LISTED) -> str:
    return english.listed(english.at_most(most, words))


def told_list(words: Sequence[str], most: int = MOST_LISTED) -> str:
    """`listed`, in the language that is being spoken."""
    more = tr_count("{count} more", "{count} more", len(words) - most)
    return tr_list(words if len(words) <= most + 1 else [*words[:most], more])


def mentioned(value: Value, most: int = MOST_LISTED) -> str:
    """`shown`, for text that is kept and told later."""
    words = shown(value, most)
    if isinstance(value, str):
        return told_as(words, phrase("“{text}”", text=clipped(value)))
    if type(value) is tuple and len(value) > most + 1:
        value = (*value[:most], phrase_count("{count} more", "{count} more", len(value) - most))
    return words if _weight(value, MOST_SHOWN) < 0 else told_as(words, remembered(value))


def shown(value: Value, most: int = MOST_LISTED, rivals: Iterable[float] = ()) -> str:
    """However large the value is, this takes little time. A number is told apart from its `rivals`."""
    if isinstance(value, float):
        return figure(value, rivals)
    if isinstance(value, Record) and "name" in value.type.fields:
        name = value[value.type.fields["name"].index]
        return clipped(name) if isinstance(name, str) else shown(name, most)
    is_deep = isinstance(value, tuple) and value and (isinstance(value, Record) or type(value[0]) is tuple)
    if is_deep and _weight(value, MOST_SHOWN) < 0:
        return clipped(brief(value, 2))
    if type(value) is tuple:
        items = [f"[{shown(item)}]" if type(item) is tuple else shown(item) for item in value[: most + 1]]
        items = items if len(value) == len(items) else [*items[:most], f"{len(value) - most} more"]
        return clipped(listed(items, most), 40 * most) or "empty"
    return f'"{clipped(value)}"' if isinstance(value, str) else clipped(show(value))


def applied(name: str, arguments: Sequence[Value], has_owner: bool) -> str:
    """`gap(A, B)`, or `A's size` for what belongs to a piece or a card."""
    if has_owner and arguments:
        owner, *arguments = arguments
        name = f"{shown(owner)}'s {name}" if isinstance(owner, Piece | Card) else f"{shown(owner)}.{name}"
    return f"{name}({', '.join(map(_argument, arguments))})" if arguments else name


def _argument(value: Value) -> str:
    if type(value) is not tuple:
        return clipped(shown(value), 50)
    words = shown(value) if value else ""
    return f"[{words}]" if len(words) <= 40 else f"[a list of {len(value)}]"


def fact_words(key: FactKey, audience: Audience = Audience.DESIGNER) -> str:
    return applied(audience.name_of(key[0]), key[1], key[0].owner is not None)


def call_words(called: Called, audience: Audience = Audience.DESIGNER) -> str:
    return applied(audience.name_of(called.block), called.arguments, called.block.owner is not None)


def values_read(
    entries: Iterable[TraceEntry], whole: str = "", audience: Audience = Audience.DESIGNER
) -> dict[str, Value]:
    """The names that these entries read themselves, leaving out what the blocks they called read.

    `whole` is the expression that they are from. If it is just one name, there is nothing more to tell.
    """
    entries = list(entries)
    last = entries[-1] if entries else None
    if whole and isinstance(last, Read | Called) and (last.place.words == whole or _is_call_of(last, whole)):
        return {}
    found: dict[str, Value] = {}
    waiting, passed = entries[::-1], set()
    while waiting:
        entry = waiting.pop()
        if isinstance(entry, Worked):
            waiting += reversed(entry.inside)
        elif not entry.done or audience.hides(entry):
            continue
        elif isinstance(entry, Read):
            name = fact_words(entry.fact, audience) if entry.fact else audience.wording(entry.expression)
            found.setdefault(name, entry.value)
            if not entry.fact and entry.place.words.isidentifier():
                passed.add(entry.place.words)
        elif isinstance(entry, Called) and entry.block.gives is not None:
            # Its arguments stand in its brackets, and need not be told twice.
            for argument, name in zip(reversed(entry.arguments), reversed(list(found)), strict=False):
                if found[name] is argument and name in passed:
                    del found[name]
            found.setdefault(call_words(entry, audience), entry.value)
    return found


def _is_call_of(entry: TraceEntry, words: str) -> bool:
    return isinstance(entry, Called) and bool(
        re.fullmatch(rf"{re.escape(entry.block.name)}(\([^()]*\))?", words)
    )


def values_words(values: dict[str, Value], test: str = "") -> str:
    """`test` is the words of whatever they were read for."""
    first = [*values.items()][:MOST_VALUES]
    rivals = numbers_in((value for _, value in first), test)
    parts = [f"{clipped(name)} is {shown(value, rivals=rivals)}" for name, value in first]
    return "; ".join(parts + ["…"] * (len(values) > MOST_VALUES))


def small(value: Value) -> Any:
    """A value for JSON. A trace may mention one long list many times, so that is given in words."""
    return shown(value) if _weight(value, 40) < 0 else plain(value)


def values_data(values: dict[str, Value]) -> dict[str, Any]:
    return {name: small(value) for name, value in values.items()}


def roll_words(request: Roll | Chance | Pick, result: str, aim: str = "") -> str:
    if isinstance(request, Chance):
        percent = told_as(f"{request.percent:g}", remembered(request.percent))
        return phrase("Rolled for the {percent}% chance: {result}.", percent=percent, result=result)
    if isinstance(request, Pick):
        return phrase("Rolled among {options}: {result}.", options=mentioned(request.options), result=result)
    if aim:
        return phrase("Rolled {dice} for {aim}: {result}.", dice=request.words, aim=aim, result=result)
    return phrase("Rolled {dice}: {result}.", dice=request.words, result=result)


def purpose(trace: Trace | None) -> tuple[str, FactKey | None]:
    """What is being worked out just now, and the fact whose starting value that is part of."""
    words, entry = "", trace.open if trace and not trace.cut else None
    player = Audience.PLAYER
    while entry is not None:
        if isinstance(entry, Changed) and entry.fact:
            words = words or ("" if player.hides(entry) else fact_words(entry.fact, player))
            return words, entry.fact if entry.verb == "start" else None
        if isinstance(entry, Named) and not entry.loop:
            words = words or entry.variable.name
        elif (
            isinstance(entry, Called) and entry.block.name not in STARTED_BY_PLAY and not player.hides(entry)
        ):
            words = words or call_words(entry, player)
        if isinstance(entry, Called) and entry.block.gives is None:
            break
        entry = entry.parent
    return words, None


def _weight(value: Value, allowance: int) -> int:
    """What is left of the allowance once this value is counted."""
    if not isinstance(value, tuple):
        return allowance - 1 - (len(value) // 100 if isinstance(value, str) else 0)
    for item in value:
        if (allowance := _weight(item, allowance)) < 0:
            break
    return allowance - 1
