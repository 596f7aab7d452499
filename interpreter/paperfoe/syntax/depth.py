"""Keeps trees shallow enough for every later stage to walk by recursion."""

from paperfoe.files.limits import exceeded, limits
from paperfoe.syntax.tree import Node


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
