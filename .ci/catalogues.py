"""Renew the catalogues of paperfoe's own words from the source: `python .ci/catalogues.py [AREA ...]`.

Finished translations are kept. It then lists those that are still wanted.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po

from paperfoe.language.own_words import COMPLETE, FOLDER
from paperfoe.language.po_files import is_usable
from paperfoe.printing.stock_phrases import stock_entries
from paperfoe.problems.catalogue import players_words

PACKAGE = FOLDER.parent.parent
AREAS = {
    "game": (
        "game/conversation/",
        "game/why/",
        "game/corrections/",
        "game/board/",
        "meaning/reading/",
        "problems/",
    ),
    "terminal": ("cli/",),
    "page": ("web/", "site_main.py", "studio/files/publishing/"),
    "paper": ("printing/", "meaning/aid.py"),
    "engine": ("",),
}
"""A file belongs to the first area that has the start of its path."""
EXTRACTORS = {".py": "python", ".js": "javascript"}
OPTIONS = {"template_string": True, "parse_template_string": True}
KEYWORDS = {
    **dict.fromkeys(("tr", "tr_words", "marked", "phrase"), (1,)),
    **dict.fromkeys(("tr_count", "trCount", "tr_words_count", "phrase_count"), (1, 2)),
    **dict.fromkeys(("tr_in", "trIn", "tr_words_in"), ((1, "c"), 2)),
}
CALL = re.compile(rf"\b({'|'.join(KEYWORDS)})\(".encode())
MEMBER = re.compile(rb"(?<!\.\.)(?<!\bspeech)\.(?=(%b)\b)" % "|".join(KEYWORDS).encode())
"""The dot in `project.marked(...)` or `row.marked[0]`, but not in `speech.tr(...)`.

Babel goes by the last name alone, and takes the next bracket for its call.
"""
HEADER = """# What paperfoe itself says to players. Model-translated.
msgid ""
msgstr ""
"Project-Id-Version: paperfoe\\n"
"Language: {code}\\n"
"Plural-Forms: {plural_forms}\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""
"""Babel's own has dates, and places for people and addresses."""


def sources(area: str) -> Iterator[Path]:
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE).as_posix()
        owner = next(each for each, starts in AREAS.items() if name.startswith(starts))
        if owner == area and path.suffix in EXTRACTORS and CALL.search(path.read_bytes()):
            yield path


def calls_in(source: bytes, suffix: str) -> Iterator[tuple[str | tuple[str, ...], list[str], str | None]]:
    """The words, the comments for translators and the meaning of each."""
    file = io.BytesIO(MEMBER.sub(b"._", source))
    return (
        found[1:] for found in extract(EXTRACTORS[suffix], file, KEYWORDS, ["Translators:"], OPTIONS, True)
    )


def extracted(area: str) -> Catalog:
    template = Catalog()
    for path in sources(area):
        for words, comments, meaning in calls_in(path.read_bytes(), path.suffix):
            template.add(words, auto_comments=comments, context=meaning)
    for words in players_words() if area == "game" else ():
        template.add(words)
    for words, plural, meaning in stock_entries() if area == "paper" else ():
        template.add((words, plural) if plural else words, context=meaning)
    return template


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.stem)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def renew(area: str) -> None:
    template = extracted(area)
    for path in sorted({FOLDER / area / f"{COMPLETE}.po", *(FOLDER / area).glob("*.po")}):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True)
        others = [read(other) for other in FOLDER.glob(f"*/{path.name}") if other != path]
        for message in (each for each in catalogue if each.id and not is_usable(each)):
            known = (other.get(message.id, message.context) for other in others)
            if same := next((each for each in known if each and is_usable(each)), None):
                message.string = same.string
            else:
                print(f"{area}/{path.name} needs {message.id!r}")
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            file.write(HEADER.format(code=path.stem, plural_forms=catalogue.plural_forms).encode())
            write_po(file, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or AREAS:
        if name not in AREAS:
            sys.exit(f"There is no area called {name}. Choose from {', '.join(AREAS)}.")
        renew(name)
