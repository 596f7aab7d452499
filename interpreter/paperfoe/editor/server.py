"""Joins the editor's requests to the answers. Every request reads the files afresh, so none is stale."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from paperfoe.editor import renaming
from paperfoe.editor.completion import completions
from paperfoe.editor.cursor import Cursor
from paperfoe.editor.describing import description, function_description
from paperfoe.editor.diagnostics import diagnose
from paperfoe.editor.outline import outline
from paperfoe.editor.page import Page
from paperfoe.editor.project import Project
from paperfoe.files.pack import DATA_SUFFIXES
from paperfoe.functions import FUNCTIONS
from paperfoe.problems import Error, Problem
from paperfoe.problems.render import harmless, words_of
from paperfoe.syntax.formatter.saved import format_saved
from paperfoe.version import VERSION

PAUSE = 0.15
"""Seconds without typing after which the files are checked."""


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls applies partial changes by Python's line breaks, of which there are more than an editor's.
        super().__init__("paperfoe", VERSION, text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self._changes = 0
        self._marked: set[str] = set()
        self._checker = ThreadPoolExecutor(max_workers=1)
        """Proofs take a while, and must not hold up completion. The solver wants one thread."""

    @property
    def texts(self) -> dict[str, str]:
        return {document.uri: document.source for document in self.workspace.text_documents.values()}

    def project(self, document: lsp.TextDocumentIdentifier) -> Project:
        page = self.workspace.get_text_document(document.uri)
        return Project(page.uri, self.texts | {page.uri: page.source}, self.workspace.position_codec)

    def page(self, document: lsp.TextDocumentIdentifier) -> Page:
        return Page(
            document.uri, self.workspace.get_text_document(document.uri).source, self.workspace.position_codec
        )

    async def check(self) -> None:
        self._changes += 1
        mine = self._changes
        await asyncio.sleep(PAUSE)
        texts = self.texts
        uris = [uri for uri in texts if not uri.lower().endswith(DATA_SUFFIXES)]
        found = await asyncio.get_running_loop().run_in_executor(
            self._checker,
            lambda: diagnose(uris, texts, self.workspace.position_codec) if mine == self._changes else {},
        )
        if mine == self._changes:
            # One file can have several addresses, such as `c:` and `c%3A`, so clearing must come first.
            for uri in sorted(self._marked | found.keys(), key=lambda uri: bool(found.get(uri))):
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found.get(uri, [])))
            self._marked = set(found)


server = Server()


@contextmanager
def _refusal() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise JsonRpcException(_on_one_line(error.problems[0]), lsp.LSPErrorCodes.RequestFailed) from None


def _on_one_line(problem: Problem) -> str:
    return harmless(words_of(problem)).replace("\n", " ")


def _cursor(params: lsp.TextDocumentPositionParams | lsp.ReferenceParams) -> Cursor | None:
    try:
        return Cursor(server.project(params.text_document), params.position)
    except Error:
        return None


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
async def _changed(_: Server, __: object) -> None:
    await server.check()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "{"]))
def _complete(params: lsp.TextDocumentPositionParams) -> lsp.CompletionList:
    cursor = _cursor(params)
    return lsp.CompletionList(is_incomplete=False, items=completions(cursor) if cursor else [])


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.TextDocumentPositionParams) -> lsp.Hover | None:
    cursor = _cursor(params)
    if cursor is None:
        return None
    if meaning := cursor.meaning:
        text = description(meaning, cursor.project.program)
    elif cursor.word in FUNCTIONS and cursor.text.startswith(f"{cursor.word}(", len(cursor.before)):
        text = function_description(FUNCTIONS[cursor.word])
    else:
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), cursor.word_range)


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _define(params: lsp.TextDocumentPositionParams) -> lsp.Location | None:
    cursor = _cursor(params)
    return cursor.written.location(cursor.meaning.place) if cursor and cursor.meaning else None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _uses(params: lsp.ReferenceParams) -> list[lsp.Location]:
    cursor = _cursor(params)
    return cursor.uses(with_declaration=params.context.include_declaration) if cursor else []


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
    with _refusal():
        place, _ = renaming.name_at(server.project(params.text_document), params.position)
    return server.page(params.text_document).range(place)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    with _refusal():
        edits, warnings = renaming.rename(
            server.project(params.text_document), params.position, params.new_name
        )
    for warning in warnings:
        server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, _on_one_line(warning)))
    return lsp.WorkspaceEdit(edits)


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    with suppress(Error):
        return outline(server.page(params.text_document))
    return []


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    """A file with a mistake is left alone, and the mistake is already marked."""
    text = server.workspace.get_text_document(params.text_document.uri).source
    with suppress(Error, UnicodeError):
        tidy = format_saved(text.encode(), params.text_document.uri).decode()
        return [lsp.TextEdit(server.page(params.text_document).whole, tidy)] if tidy != text else []
    return []
