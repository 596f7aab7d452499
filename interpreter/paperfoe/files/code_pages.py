"""A file in a Windows code page does not say which. The guess can be wrong, so it is told."""

import re
import warnings

from paperfoe.problems import Place, Problem, Source, problem

SCRIPTS = {
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1252": "Western European",
    "cp1254": "Turkish",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "simplified Chinese",
    "big5hkscs": "traditional Chinese",
}
"""Not Greek, Hebrew, Baltic, Vietnamese or Thai: in a short file, chardet takes "café" for those."""


class CodePageGuessed(UserWarning):
    def __init__(self, note: Problem, is_western: bool) -> None:
        super().__init__(note.message)
        self.note, self.is_western = note, is_western


def warn_of_guess(source: Source, encoding: str) -> None:
    """It points at the first word that rests on the guess."""
    word = re.search(r"\S{0,20}[^\x00-\x7f]\S{0,20}", source.text) if encoding in SCRIPTS else None
    if word:
        line = source.text.count("\n", 0, word.start()) + 1
        column = word.start() - source.text.rfind("\n", 0, word.start())
        place = Place(source, line, column, line, column + len(word[0]))
        # The pages share many letters, and a file may have only those.
        is_western = source.text.encode(encoding, "replace") == source.text.encode("cp1252", "replace")
        script = SCRIPTS["cp1252" if is_western else encoding]
        note = problem("files.code_page", place, file=source.name, script=script)
        warnings.warn(CodePageGuessed(note, is_western), stacklevel=2)
