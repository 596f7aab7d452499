"""Slips in a table's cells."""

from paperfoe.problems import Problem
from paperfoe.syntax.slips.stuck import Stuck, slip
from paperfoe.syntax.slips.values import comparison_in_words
from paperfoe.syntax.words import ELSE_WORDS, RESERVED


def bare_words(stuck: Stuck) -> Problem | None:
    """A sentence where a value should be."""
    here, read = stuck.here, stuck.tokens[: stuck.at]
    if stuck.start != "value" or not read or read[0].kind != "NAME" or comparison_in_words(stuck):
        return None
    if all(token.text.isalnum() for token in read) and (
        here.text.isalnum() or here.text in (",", ";", ":", "!", "'")
    ):
        return slip("bare_words", read[0], stuck.tokens[-1])
    return None


def bad_test(stuck: Stuck) -> Problem | None:
    if stuck.start != "test":
        return None
    here, before, first, last = stuck.here, stuck.before, stuck.tokens[0], stuck.tokens[-1]
    if stuck.ran_out and before.kind == "-" and stuck.near(-2).kind == "NUMERAL":
        return slip("open_span", first, last, number=stuck.near(-2).text[:20])
    if stuck.at == 0 and here.kind in ("=", "is", "!="):
        return slip("test_not_equal" if here.kind == "!=" else "test_equal", here)
    if first is last and first.text.lower() in ("*", "?", "otherwise", "always", *ELSE_WORDS):
        return slip("other_spelling", first, spelling="any")
    if in_words := comparison_in_words(stuck):
        return in_words if in_words.kind == "syntax.comparison_in_words" else slip("test_sum", first, last)
    if stuck.after_value and here.text.lower() in ("or", "/", ";"):
        return slip("test_or", here)
    if here.kind == "-" and before.kind == "NAME" and stuck.near(1).kind == "NAME":
        return slip("other_spelling", here, spelling="to")
    has_own_slip = here.kind in ("BAD", "DICE", "NAME") or (here.kind in RESERVED and first is last)
    return None if has_own_slip and before.kind != "+" else slip("test_sum", first, last)
