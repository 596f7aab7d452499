"""How a function joins the language."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from paperfoe.meaning.functions import BuiltIn, Gives, Takes, Trait
from paperfoe.meaning.types import Type
from paperfoe.meaning.values import Value

Implementation = TypeVar("Implementation", bound=Callable[..., Value])

FUNCTIONS: dict[str, BuiltIn] = {}


def built_in(
    name: str,
    takes: Mapping[str, Type | Takes],
    gives: Type | Gives,
    *,
    help: str,
    example: str,
    printed: str,
    steps: int,
    traits: Trait = Trait.NONE,
    for_deck: Callable[..., Value] | None = None,
) -> Callable[[Implementation], Implementation]:
    """`BuiltIn` says what each part is. A second record of one name is its form with one more argument."""

    def register(implementation: Implementation) -> Implementation:
        record = BuiltIn(name, takes, gives, help, example, printed, implementation, steps, traits, for_deck)
        if name in FUNCTIONS:
            FUNCTIONS[name].forms[-1].longer = record
        else:
            FUNCTIONS[name] = record
        return implementation

    return register
