"""Keeps trees shallow enough for every later stage to walk by recursion."""

from paperfoe.files.limits import exceeded, limits
from paperfoe.syntax.lexer import Token
from paperfoe.syntax.outline import BRACKETS
from paperfoe.syntax.tree import Node


def refuse_deep_brackets(tokens: list[Token]) -> None:
    """Brackets that only group leave no mark in the tree, so they are counted before it is built."""
    depth, deepest = 0, limits().nesting
    for token in tokens if len(tokens) > deepest else ():
        depth += BRACKETS.get(token.kind, 0)
        if depth > deepest:
            exceeded("nesting", token.place, "Too many brackets stand inside one another here")


def refuse_deep(root: object, size: int) -> None:
    """`size` is at least the number of tokens that `root` was read from: a short line cannot be deep."""
    deepest = limits().nesting
    waiting = [(root, 0)] if size > deepest else []
    while waiting:
        item, depth = waiting.pop()
        if isinstance(item, Node):
            if depth > deepest:
                exceeded("nesting", item.place, "Too much is worked out in one go here")
            waiting += [(child, depth + 1) for child in vars(item).values()]
        elif type(item) is tuple:
            waiting += [(child, depth) for child in item]
