"""What the Typst and HTML templates need of a sheet's language: its code, its direction and a few words."""

from dataclasses import dataclass

from paperfoe.language import marked, spoken, tr, tr_in
from paperfoe.language.codes import ENGLISH
from paperfoe.language.entries import own_entry, split
from paperfoe.language.speech import template_for

BECAUSE = marked("(because {reason})")


@dataclass
class Tongue:
    code: str
    direction: str
    """`ltr` or `rtl`."""
    words: dict[str, str]
    because: list[str]
    """The words around a reason."""


def spoken_tongue() -> Tongue:
    language = spoken()
    words = {
        "yes": tr_in("an arrow of a flowchart", "yes"),
        "no": tr_in("an arrow of a flowchart", "no"),
        "go_on": tr_in("an arrow of a flowchart", "no: go on below"),
        "nothing": tr_in("an arrow of a flowchart", "no: nothing applies"),
        "cards": tr_in("a heading", "Cards"),
        "back": tr("On its back:"),
    }
    because = list(split(template_for(own_entry(BECAUSE)))[::2])
    if language is None:
        return Tongue(ENGLISH, "ltr", words, because)
    return Tongue(language.code, language.locale.text_direction, words, because)
