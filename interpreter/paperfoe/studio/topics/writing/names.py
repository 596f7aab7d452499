"""What the editor knows of names and lines. The language server has the same features."""

from paperfoe.problems import Error, fail
from paperfoe.studio.desk import Desk
from paperfoe.studio.messages import FileContent
from paperfoe.studio.service import content_of, offered


@offered
def borrowed(desk: Desk, pack: str, path: str) -> FileContent:
    """A file of the bot's host, or of a pack that it uses."""
    if not (owner := desk.snapshot.packs.get(pack)):
        fail("files.no_such_path", None, path=f"{pack}/{path}")
    try:
        return {"text": owner.source(path).text}
    except Error:
        return content_of(owner.read(path))
