"""A made-up language, in which every entry is spelt in Cyrillic letters. So a Latin letter has escaped.

It goes by Russian's code, which gives it three plural forms, a decimal comma and its own word for "and".
"""

import io
import re
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from paperfoe.checker.packs import check_packs
from paperfoe.files.pack import Pack
from paperfoe.language import Language
from paperfoe.language.entries import escaped, split
from paperfoe.language.own_words import own_entries
from paperfoe.meaning.languages import language_of
from paperfoe.translating.extraction import originals_of

CODE = "ru"
LETTERS = "абцдефгхийклмнопщрстувшжыз"
CYRILLIC = str.maketrans(string.ascii_letters, LETTERS + LETTERS.upper())


def disguised(words):
    """What these words are in the made-up language."""
    return words.translate(CYRILLIC)


def escapes(text):
    """The words in it that were not translated."""
    return re.findall("[A-Za-z]+", text)


def made_up(program, more=()):
    """The program with a translation of all its entries, paperfoe's own and `more`; and that language."""
    host, *addons = program.packs
    words = po_file([*entries_of(program), *own_entries(), *more])
    files = {path: host.read(path) for path in host.paths()} | host.contents() | {f"words/{CODE}.po": words}
    translated = check_packs([Pack.from_contents(host.name, files), *addons])
    assert not translated.problems, translated.problems
    return translated, language_of(translated, CODE)


def language_for(program, spelt=None):
    """The same language with no file, which is quicker. `spelt` gives each entry other words instead."""
    translations = {}
    for entry in (*entries_of(program), *own_entries()):
        forms = {"other": _translated(entry.plural or entry.id)}
        forms |= {"one": _translated(entry.id)} if entry.plural else {}
        translations[entry.key] = {"other": words} if spelt and (words := spelt(entry)) else forms
    return Language(CODE, translations)


def po_file(entries):
    catalogue = Catalog(CODE, fuzzy=False)
    for entry in entries:
        if entry.plural:
            forms = _translated(entry.id), _translated(entry.plural), _translated(entry.plural)
            catalogue.add((entry.id, entry.plural), forms, context=entry.context)
        elif entry.id.strip():
            catalogue.add(entry.id, _translated(entry.id), context=entry.context)
    file = io.BytesIO()
    write_po(file, catalogue, width=0)
    return file.getvalue()


def _translated(template):
    parts = enumerate(split(template))
    return "".join(f"{{{part}}}" if at % 2 else escaped(disguised(part)) for at, part in parts)


def entries_of(program):
    """Just what `paperfoe translate` would ask for, so that whatever it misses escapes."""
    return [original.entry for original in originals_of(program)]
