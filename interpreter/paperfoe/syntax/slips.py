"""Says in plain words why a line could not be read."""

from paperfoe.problems import Problem, fail, problem
from paperfoe.syntax.tokens import Token


def refuse_lookalikes(tokens: list[Token]) -> None:
    for low, dash, high in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if dash.kind == "-" and low.kind == high.kind == "NUMERAL" and not (dash.spaced or high.spaced):
            fail("syntax.dashed_range", low.place.through(high.place), low=low.text, high=high.text)


def explain(tokens: list[Token], at: int, expected: frozenset[str], start: str) -> Problem:
    if at == len(tokens):
        return problem("syntax.unfinished", tokens[-1].place, word=tokens[-1].text)
    return tokens[at].problem or problem("syntax.unexpected", tokens[at].place, word=tokens[at].text)
