"""The player's language, and paperfoe's own words in it. Babel is imported only once there is one."""

from paperfoe.language.entries import Entry
from paperfoe.language.language import Language
from paperfoe.language.speech import marked, speaking, spoken, tr, tr_count, tr_in, tr_list, tr_number

__all__ = [
    "Entry",
    "Language",
    "marked",
    "speaking",
    "spoken",
    "tr",
    "tr_count",
    "tr_in",
    "tr_list",
    "tr_number",
]
