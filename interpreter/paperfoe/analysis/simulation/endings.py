"""Which `finish` line ended a game, so that "wins on turn {n}" is one outcome whatever `n` was."""

from collections.abc import Iterator
from typing import NamedTuple

from paperfoe.analysis.effects import reached_from
from paperfoe.analysis.parts import bare, every_part, parts
from paperfoe.engine.trace import Counts
from paperfoe.meaning.bodies import Row, Rule, Say
from paperfoe.meaning.code import Constant, Expression, MakeText, Plural
from paperfoe.meaning.program import Program
from paperfoe.problems import Place


class Ending(NamedTuple):
    """One wording that a `finish` may have."""

    words: str
    """As written, with its braces."""
    fixed: tuple[str, ...]
    """What stands before, between and after the braces."""
    place: Place
    under: object
    """The rule, row or block that fires on the way to it."""

    def fits(self, said: str) -> bool:
        return has_in_order(said, self.fixed)


def has_in_order(text: str, fixed: tuple[str, ...]) -> bool:
    """Whether the text is these parts with anything between them."""
    if len(fixed) == 1:
        return text == fixed[0]
    first, *middle, last = fixed
    at = len(first)
    for part in middle:
        if (at := text.find(part, at)) < 0:
            return False
        at += len(part)
    return text.startswith(first) and text[at:].endswith(last)


class Endings:
    def __init__(self, program: Program) -> None:
        self.all: list[Ending] = []
        self.are_fixed = True
        """Whether every `finish` has only words that are written out."""
        self.can_finish = False
        for block in program.all_blocks():
            under: dict[Say, object] = {}
            for outer in (block, *(part for part in every_part(block.body) if isinstance(part, Rule | Row))):
                inside = parts(block.body if outer is block else outer, Say)
                under |= {line: outer for line in inside if line.verb == "finish"}
            for line, key in under.items():
                self.can_finish = True
                self.are_fixed &= isinstance(bare(line.text), Constant)
                self.all += (Ending(*each, line.place, key) for each in _wordings(bare(line.text)))

    def of(self, said: str, counts: Counts) -> str:
        """The wording that gave these words, or "" if they were worked out whole.

        Where several fit, as "{you} win" and "{they} win" do, what fired in the game tells them apart.
        """

        def likelihood(ending: Ending) -> tuple[bool, bool, int]:
            fired = counts[ending.under] > 0
            return fired, fired and isinstance(ending.under, Rule | Row), sum(map(len, ending.fixed))

        found = max((each for each in self.all if each.fits(said)), key=likelihood, default=None)
        return found.words if found and counts[found.under] else ""


def _wordings(text: Expression) -> Iterator[tuple[str, tuple[str, ...]]]:
    """For `finish verdict`, those of the texts from which `verdict` picks."""
    if isinstance(text, Constant):
        yield str(text.value), (str(text.value),)
    elif isinstance(text, MakeText) and _has_words(text):
        yield _wording(text)
    else:
        inner = (part for part in reached_from(text) if isinstance(part, MakeText) and _has_words(part))
        yield from sorted(map(_wording, inner))


def _has_words(text: MakeText) -> bool:
    return any(letter.isalpha() for part in text.parts if isinstance(part, str) for letter in part)


def _wording(text: MakeText) -> tuple[str, tuple[str, ...]]:
    words, fixed = "", [""]
    for part in text.parts:
        if isinstance(part, str):
            words += part
            fixed[-1] += part
        else:
            plural = isinstance(part, Plural) and f"{{{part.count.place.words}}} {part.many}"
            words += plural or f"{{{part.place.words}}}"
            fixed.append("")
    return str(words), tuple(map(str, fixed))
