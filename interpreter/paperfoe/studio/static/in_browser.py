"""What a lane's worker starts under Pyodide, from the folder into which it has unpacked `engine.zip`."""

import gc
import json
import warnings
from collections.abc import Callable

from paperfoe.files import pictures
from paperfoe.files.code_pages import CodePageGuessed
from paperfoe.files.limits import limits
from paperfoe.studio.service import Service, bytes_of
from paperfoe.web.spare import Fetch, fetch_when_imported

_measures: dict[str, pictures.Measure] = {}


def open_service(folder: str, post: Callable[[str], object], fetch: Fetch) -> Service:
    gc.set_threshold(50_000)
    warnings.simplefilter("ignore", CodePageGuessed)
    fetch_when_imported(folder, fetch)
    pictures.measured_by_browser = _measures
    return Service(post)


def most_pixels() -> int:
    return limits().pixels


def heed_picture(content: str, measure: pictures.Measure) -> None:
    _measures[pictures.digest_of(bytes_of(json.loads(content)))] = measure
