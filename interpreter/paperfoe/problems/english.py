"""Lists and plurals, for every stage that puts something into words."""

from collections.abc import Iterable, Sequence

MOST_LISTED = 12


def counted(number: int, noun: str) -> str:
    """`1 rule`, `2 rules`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(words: Sequence[str], joiner: str = "and") -> str:
    """`A, B and C`."""
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(words: Sequence[str], most: int = MOST_LISTED) -> str:
    """`A, B, C`, ending in `...` if there are more."""
    return ", ".join(words if len(words) <= most else [*words[:most], "..."])


def at_most(most: int, words: Sequence[str]) -> Sequence[str]:
    """The rest become `3 more`. A single one takes no more room than that, so it stays."""
    return words if len(words) <= most + 1 else [*words[:most], f"{len(words) - most} more"]


def quoted_names(names: Iterable[str]) -> str:
    """The first few, each in the backticks that messages put round a name."""
    return first_few([f"`{name}`" for name in names])
