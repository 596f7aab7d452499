"""A language's plural forms, as gettext writes them."""

from collections import defaultdict
from gettext import c2py

from babel.messages.plurals import get_plural
from babel.plural import to_gettext

from paperfoe.language.codes import locale_of

COUNTS = range(1, 201)
MOST_SAMPLES = 3


def plural_forms(code: str) -> str:
    """The usual formula, unless CLDR has a form that it lacks. No game needs French's form for millions."""
    locale = locale_of(code)
    usual = get_plural(locale)
    position_of = c2py(usual.plural_expr)
    pairs = {(position_of(count), locale.plural_form(count)) for count in COUNTS}
    if len(pairs) > len(dict(pairs)):
        return to_gettext(locale.plural_form)
    if usual.num_plurals > 2 and len({position_of(count) for count in (0, *COUNTS)}) == 2:
        return f"nplurals=2; plural=(n {'>' if position_of(0) == position_of(1) else '!='} 1);"
    return f"nplurals={usual.num_plurals}; plural={usual.plural_expr};"


def samples_of(formula: str, forms: int) -> list[str]:
    """For each form, the first counts that take it: `1` and `2, 3, 4…`."""
    found: defaultdict[int, list[int]] = defaultdict(list)
    try:
        position_of = c2py(formula)
        for count in (*COUNTS, 0):
            found[position_of(count)].append(count)
    except (ValueError, SyntaxError, ArithmeticError):
        return [f"form {position + 1}" for position in range(forms)]
    return [_first_few(found[position]) or "other numbers" for position in range(forms)]


def _first_few(counts: list[int]) -> str:
    return ", ".join(map(str, sorted(counts[:MOST_SAMPLES]))) + ("…" if len(counts) > MOST_SAMPLES else "")
