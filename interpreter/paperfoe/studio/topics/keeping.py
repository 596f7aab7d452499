"""What the page cannot tell about a file by itself."""

import base64

from paperfoe.files.text import characters
from paperfoe.problems import Error
from paperfoe.studio.desk import Desk
from paperfoe.studio.service import offered


@offered
def text_of(desk: Desk, saved: str) -> str | None:
    """`saved` is the base64 of a file that is not plain UTF-8. Null if it is not text."""
    try:
        return characters(base64.b64decode(saved), "")
    except Error:
        return None
