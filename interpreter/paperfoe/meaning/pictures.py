"""A pack's pictures: finding one where it is named, and handing it to whatever shows it."""

import posixpath
import re
from dataclasses import replace

from paperfoe.files.allowance import work
from paperfoe.files.pictures import SVG, digest_of, media_type_by_name, media_type_of
from paperfoe.files.text import shortened
from paperfoe.language import spoken
from paperfoe.meaning.drawn_words import with_told_words
from paperfoe.meaning.program import Program
from paperfoe.meaning.types import PICTURE, CardType, Field, ListType, Type, without_maybe
from paperfoe.meaning.values import Picture, Value
from paperfoe.problems import Error, Place, fail
from paperfoe.problems.english import first_few

STEPS_PER_FILE_NAME = 200
"""When a file is missing, each of the others is weighed as what may have been meant."""


def declare_picture(program: Program, written: str, words: str, at: Place) -> Picture:
    """The picture that a pack's own file names at this place, which joins `program.pictures`.

    Without words, it takes them from the name as written, so they are the same on every system.
    """
    pack, written = program.pack_at(at), written.strip()
    if pack is None:  # It was typed after `run`, or given to the library.
        return known_picture(program, written, words, at)
    if not media_type_by_name(written):
        fail("pictures.other_kind", at, path=shortened(written))
    try:
        path = pack.find_picture(written, at)
    except Error:
        work().spend(STEPS_PER_FILE_NAME * len(pack.paths()), at)
        raise
    words = " ".join(words.split()) or _words_in(written)
    if (pack.name, path) not in program.pictures:
        try:
            data = pack.read(path)
        except Error as error:
            if error.problems[0].kind == "files.too_large":
                fail("pictures.too_large", at, path=path, most=error.problems[0].values["most"])
            raise Error(found._replace(place=at) for found in error.problems) from None
        media_type_of(data, path, at)
        program.pictures[pack.name, path] = Picture(pack.name, path, words, digest_of(data))
    return replace(program.pictures[pack.name, path], words=words)


def known_picture(program: Program, written: str, words: str, at: Place, pack: str = "") -> Picture:
    """A facts file or a player can only name one of those that the rules name, by its path or its end."""
    wanted = posixpath.normpath(written.strip().replace("\\", "/"))
    among = [each for each in program.pictures.values() if pack in ("", each.pack)]
    found = [each for each in among if each.path == wanted] or [
        each for each in among if f"/{each.path}".casefold().endswith(f"/{wanted}".casefold())
    ]
    if len(found) != 1:
        known = first_few([f"{each.path} of {each.pack}" if found else each.path for each in found or among])
        fail(
            "pictures.which" if found else "pictures.unknown",
            at,
            path=shortened(written),
            known=known or "none",
        )
    return replace(found[0], words=" ".join(words.split()) or found[0].words)


def picture_file(program: Program, picture: Picture) -> tuple[bytes, str] | None:
    """Its bytes and their media type; `None` if it has no file, so that its words must do.

    Show them only as an image: an `<img>`, or Typst's `image`. There an SVG runs no script and follows no
    link. Never put one into a page's own markup, or serve it where it could be opened as a page, unless
    with `Content-Security-Policy: sandbox; default-src 'none'`.
    """
    if (picture.pack, picture.path) not in program.pictures:
        return None
    pack = next(pack for pack in (*program.packs, *program.used) if pack.name == picture.pack)
    data = pack.read(picture.path)
    media_type, language = media_type_of(data, picture.path, None), spoken()
    return with_told_words(data, language) if language and media_type == SVG else data, media_type


def unasked(type_: Type, words: str) -> Value:
    """What stands in for pictures that nobody has given, since a player is never asked for them."""
    if type_ is PICTURE:
        return Picture("", "", words.strip() or "a picture")
    return () if isinstance(type_, ListType) else None


def art_field(card_type: CardType) -> Field | None:
    """A card's first picture field is its art."""
    return next((field for field in card_type.fields.values() if without_maybe(field.type) is PICTURE), None)


def _words_in(path: str) -> str:
    name = re.split(r"[/\\]", path)[-1]
    return " ".join(re.sub("[-_]", " ", name.rpartition(".")[0]).split()) or name
