"""Making and walking nodes: those of the syntax tree and those of the checked program."""

import dataclasses
from collections.abc import Iterator
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, field_specifiers=(dataclasses.field,))
def node(cls: type[T]) -> type[T]:
    """A dataclass that is equal only to itself. Making no `__eq__` or `__repr__` keeps start-up quick."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` spends time on inventing one.
    return dataclasses.dataclass(eq=False, repr=False)(cls)


def walk(root: object, kinds: type | tuple[type, ...]) -> Iterator[object]:
    """`root` and every node of these kinds below it, in written order. Other kinds are not entered."""
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if isinstance(item, kinds):
            yield item
            waiting.extend(reversed(vars(item).values()))
        elif type(item) is tuple or type(item) is list:  # A `Place` is a tuple too, but holds no node.
            waiting.extend(reversed(item))


def children(parent: object, kind: type[T]) -> Iterator[T]:
    """The nodes of this kind directly below `parent`, in written order."""
    waiting = list(reversed(vars(parent).values()))
    while waiting:
        item = waiting.pop()
        if isinstance(item, kind):
            yield item
        elif type(item) is tuple or type(item) is list:
            waiting.extend(reversed(item))
