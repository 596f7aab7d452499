"""The forms in which a bot is given to players: its zip, a site, and a link."""

from base64 import b64decode, b64encode
from typing import TypedDict
from zipfile import ZIP_DEFLATED

from paperfoe.files.finding import built_in
from paperfoe.files.pack import Pack
from paperfoe.files.text import decode
from paperfoe.loading.inputs import Inputs
from paperfoe.problems import Error
from paperfoe.sharing.links import LONGEST, link_text
from paperfoe.sharing.zipping import files_to_share, zip_of
from paperfoe.studio.desk import Desk, pack_of
from paperfoe.studio.messages import Progress, Trouble
from paperfoe.studio.service import offered
from paperfoe.studio.topics.publishing.readiness import playable_program, ready_program


class Download(TypedDict):
    name: str
    base64: str


class Link(TypedDict):
    """`text` is null if it would be over the `longest`. With `obstacles`, it opens only in the studio."""

    text: str | None
    length: int
    longest: int
    obstacles: list[Trouble]


def download(desk: Desk, ending: str, data: bytes) -> Download:
    return Download(name=f"{desk.pack.name}-{desk.pack.version}{ending}", base64=b64encode(data).decode())


@offered
def pack_zip(desk: Desk, saved: dict[str, str]) -> Download:
    """`saved` has, in base64, each text that is saved with other line ends or in another encoding."""
    ready_program(desk)
    files = dict(desk.files)
    for path in saved.keys() & desk.pack.paths():
        # It may have been edited while this request waited its turn.
        if decode(data := b64decode(saved[path]), path).text == desk.pack.source(path).text:
            files[path] = data
    pack = desk.with_host(pack_of(desk.bot, files))[-1]
    return download(desk, ".zip", zip_of(files_to_share(pack)))


@offered
def site_zip(desk: Desk, pyodide: list[str] | None) -> Download:
    """In a browser, the page gives the files of its own Pyodide, in base64."""
    from paperfoe.web.editions import as_pyodide, pyodide_files
    from paperfoe.web.libraries import pyodide_folder
    from paperfoe.web.site import site_with

    def tell(_: str, done: int, total: int) -> None:
        desk.tell(Progress(words="Fetching what a site needs, just this once…", done=done, total=total))

    program = playable_program(desk)
    runtime = as_pyodide(map(b64decode, pyodide)) if pyodide else pyodide_files(pyodide_folder(tell))
    desk.tell(Progress(words="Making the site…", done=0, total=None))
    return download(desk, "-site.zip", zip_of(site_with(program, Inputs(), runtime), ZIP_DEFLATED))


@offered
def link(desk: Desk) -> Link:
    """A host that is one of the designer's own bots goes along, as nobody else has it."""
    text = link_text([files_to_share(pack) for pack in reversed(desk.packs) if not _is_built_in(pack)])
    made = Link(text=None, length=len(text), longest=LONGEST, obstacles=[])
    if len(text) > LONGEST:
        return made
    try:
        playable_program(desk)
    except Error as error:
        made["obstacles"] = list(map(desk.trouble, error.problems))
    return made | {"text": text}


@offered
def square_code(desk: Desk, address: str) -> list[str]:
    """The rows of its QR code, with a 1 for each dark square."""
    import segno

    code = segno.make_qr(address, error="L")
    return ["".join("1" if square else "0" for square in row) for row in code.matrix_iter()]


def _is_built_in(pack: Pack) -> bool:
    return pack.location is not None and pack.location == built_in().get(pack.name)
