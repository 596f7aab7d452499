"""The language's own words, and what may be a name."""

import re

RESERVED = frozenset(
    re.findall(
        r"\w+",
        """if then otherwise because always and or not is in to for each where from yes no none highest lowest
        within said roll draw ask say wait set add remove forget do let stop finish shuffle discard put while
        repeat until""",
    )
)
DECLARING = frozenset(
    re.findall(
        r"\w+",
        """choice fact define rules table choose steps event piece record deck card cards pieces example extend
        replace""",
    )
)
KEYWORDS = RESERVED.union(
    DECLARING,
    re.findall(
        r"\w+",
        """gives sum list all last turn clamped of copies copy whole number text point maybe times on a tie first
        keep given rolls answers facts expect top under repeating only prefer""",
    ),
)
CAPITALISED_ANYWHERE = frozenset(["If", "Then", "Otherwise", "And", "Or", "Not", "Because"])
ALWAYS_KEYWORD = {
    **{spelling: word for word in RESERVED for spelling in (word, word.upper())},
    **{spelling: spelling.lower() for spelling in CAPITALISED_ANYWHERE},
}
"""Each spelling that is never a name, with the keyword that it stands for."""

DICE = re.compile(r"([0-9]*)[dD]([0-9]+)")


def is_word(text: str) -> bool:
    # Persian and the Indic scripts put joiners inside ordinary words.
    return text.isidentifier() or (text[:1] + re.sub("[\u200c\u200d]", "", text[1:])).isidentifier()


def is_name(text: str) -> bool:
    return is_word(text) and text not in ALWAYS_KEYWORD and not DICE.fullmatch(text)
