"""Whether some bytes are a sound picture, and of which kind. Pillow is imported only if there is one."""

import hashlib
import io
import sys
import warnings
from typing import Literal

from paperfoe.files.allowance import work
from paperfoe.files.limits import limits
from paperfoe.problems import Place, fail

SVG = "image/svg+xml"
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".webp": "image/webp",
    ".svg": SVG,
}
SVG_ROOT = "http://www.w3.org/2000/svg svg"
PIXELS_PER_STEP = 8

_decoded: set[str] = set()
"""The digests of those found sound. An editor checks its pack again at every keystroke."""
Measure = int | Literal["not_a_picture", "damaged"]
measured_by_browser: dict[str, Measure] | None = None
"""Pyodide has no Pillow, so the studio's page opens each picture. This has its pixels or flaw, by digest."""


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def media_type_by_name(path: str) -> str | None:
    return MEDIA_TYPES.get(path[path.rfind(".") :].lower())


def media_type_of(data: bytes, path: str, at: Place | None) -> str:
    """What the bytes are, though a JPEG be called `.png`. Raises unless they are a whole picture."""
    named = media_type_by_name(path) or fail("pictures.other_kind", at, path=path)
    if sys.platform == "emscripten" and measured_by_browser is None:
        return named  # A player's site had its pictures checked when it was built.
    if len(data) > limits().file_size:
        fail("pictures.too_large", at, path=path, most=limits().file_size)
    if named == SVG:
        return _vector(data, path, at)
    if measured_by_browser is None:
        return _raster(data, path, at)
    # The page has seen all but those of the built-in packs.
    _heed(measured_by_browser.get(digest_of(data), 0), path, at)
    return named


def _heed(measure: Measure, path: str, at: Place | None) -> None:
    if measure == "not_a_picture":
        fail("pictures.not_a_picture", at, path=path)
    if measure == "damaged":
        fail("pictures.damaged", at, path=path)
    if measure > limits().pixels:
        fail("pictures.too_many_pixels", at, path=path, most=limits().pixels)
    work().spend(measure // PIXELS_PER_STEP, at)


def _raster(data: bytes, path: str, at: Place | None) -> str:
    from PIL import Image, UnidentifiedImageError

    try:
        # Pillow warns of what we limit ourselves, and of flaws in a camera's notes that harm no picture.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
            _heed(image.width * image.height, path, at)
            if image.format == "PNG":
                image.verify()  # Every part has a checksum, which is far quicker to test than to unpack.
            elif (digest := digest_of(data)) not in _decoded:
                image.draft(None, (1, 1))
                image.load()
                _decoded.add(digest)
    except Image.DecompressionBombError:
        fail("pictures.too_many_pixels", at, path=path, most=limits().pixels)
    except UnidentifiedImageError:
        fail("pictures.not_a_picture", at, path=path)
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        fail("pictures.damaged", at, path=path)
    # A phone's JPEG with a second, smaller picture inside is "MPO" to Pillow.
    return {"PNG": "image/png", "WEBP": "image/webp"}.get(image.format or "", "image/jpeg")


def _vector(data: bytes, path: str, at: Place | None) -> str:
    """Illustrator declares entities, so we allow them. Expat fetches none, and stops a bomb of them."""
    from xml.parsers import expat

    parser = expat.ParserCreate(namespace_separator=" ")

    def check_root(name: str, attributes: object) -> None:
        parser.StartElementHandler = None
        if name != SVG_ROOT:
            fail("pictures.no_namespace" if name == "svg" else "pictures.not_a_picture", at, path=path)

    parser.StartElementHandler = check_root
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        fail("pictures.damaged_svg", at, path=path, reason=str(error))
    return SVG
