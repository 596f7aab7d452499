"""The limits on values that are written out. No run makes these, so no run would count them."""

from paperfoe.checker.scope import Scope
from paperfoe.files.limits import exceeded, limits
from paperfoe.meaning.values import Value
from paperfoe.problems import Place


def allow_text(length: int, place: Place, scope: Scope) -> None:
    if length > limits().text_length:
        _refuse("text_length", place, f"This text has {length:,} letters", scope)


def allow_list(length: int, place: Place, scope: Scope) -> None:
    if length > limits().list_length:
        _refuse("list_length", place, f"This list has {length:,} items", scope)


def allow_number(number: float, place: Place, scope: Scope) -> None:
    if abs(number) > limits().number_size:
        _refuse("number_size", place, "This number is too large", scope)


def allow_whole(value: Value, place: Place, scope: Scope) -> bool:
    """Records whose defaults are other records can double in size with each line."""
    held, parts = 0, [value]
    while parts := [part for part in parts if isinstance(part, tuple)]:
        held += sum(map(len, parts))
        if held > limits().memory:
            _refuse("memory", place, "This value holds too much", scope)
            break
        parts = [item for part in parts for item in part]
    scope.findings.spend(2 * held)
    return held <= limits().memory


def _refuse(name: str, place: Place, what: str, scope: Scope) -> None:
    scope.attempt(lambda: exceeded(name, place, what))
