"""Numbers in explanations, with enough digits to show why a comparison went as it did."""

import re
from collections.abc import Iterable

from paperfoe.functions.numbers import PLACES
from paperfoe.meaning.reading.wording import show
from paperfoe.meaning.values import Value

USUAL_PLACES = 2


def figure(number: float, rivals: Iterable[float] = ()) -> str:
    """11.998 is never given as 12, nor as any of the `rivals` that it was weighed against and is not."""
    exact = round(number, PLACES)
    others = {round(rival, PLACES) for rival in rivals} - {exact}
    for places in range(USUAL_PLACES, PLACES):
        written = _written(exact, places)
        looks_rounder = float(written) != exact and len(written.partition(".")[2]) < USUAL_PLACES
        if not looks_rounder and all(_written(other, places) != written for other in others):
            return written
    return _written(exact, PLACES)


def numbers_in(values: Iterable[Value], words: str = "") -> list[float]:
    """The numbers among these values, and those written in a rule's words."""
    given = [value for value in values if type(value) in (int, float)]
    written = [float(digits) for digits in re.findall(r"\d{1,15}(?:\.\d{1,15})?", words[:2000])]
    return [*given, *written, *(-number for number in written)]


def _written(number: float, places: int) -> str:
    if places == USUAL_PLACES:
        return show(number)
    return f"{round(number, places) + 0.0:.{places}f}".rstrip("0").removesuffix(".")
