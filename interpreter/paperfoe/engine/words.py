"""Short labels for values, facts and piles, in questions and problems."""

from paperfoe.engine.piles import PileKey
from paperfoe.meaning.program import FactKey
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.types import YES_NO, Type
from paperfoe.meaning.values import Member, Record, Value
from paperfoe.problems.english import MOST_LISTED, first_few

LONGEST = 200


def brief(value: Value, depth: int = 3) -> str:
    """A value much as the designer would write it, cut short if it is long."""
    if isinstance(value, str):
        return f'"{_cut(value)}"'
    if isinstance(value, Member):
        return value.name
    if isinstance(value, float):
        return f"{value + 0.0:.9f}".rstrip("0").rstrip(".")
    if not isinstance(value, tuple):
        return "none" if value is None else _cut(show(value))
    if depth == 0:
        return "..."
    items = value[:-1] if isinstance(value, Record) else value
    parts = [brief(item, depth - 1) for item in items[: MOST_LISTED + 1]]
    if isinstance(value, Record):
        parts = [f"{name}: {part}" for name, part in zip(value.type.fields, parts, strict=False)]
    inside = _cut(first_few(parts))
    if type(value) is tuple:
        return f"[{inside}]"
    return f"{value.type if isinstance(value, Record) else 'point'}({inside})"


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST else text[:LONGEST] + "..."


def _applied(name: str, arguments: tuple[Value, ...]) -> str:
    return f"{name}({', '.join(map(brief, arguments))})" if arguments else name


def fact_label(key: FactKey) -> str:
    """`score`, `gap(A, B)` or `A.size`."""
    fact, arguments = key
    if fact.owner and arguments:
        return f"{brief(arguments[0])}.{_applied(fact.key, arguments[1:])}"
    return _applied(fact.key, arguments)


def pile_label(key: PileKey) -> str:
    return _applied(key[0].name, key[1])


def made_up_question(name: str, about: tuple[Value, ...], type_: Type) -> str:
    """The wording for a fact or a field that has no `ask`."""
    words = name.replace("_", " ").strip() + (f" for {_cut(show(about))}" if about else "")
    return f"{words[:1].upper()}{words[1:]}?" if type_ is YES_NO else f"What is {words}?"
