"""Joins the editor's requests to the features. Every request reads the files afresh, so none is stale."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from paperfoe.editor.formatting import formatted
from paperfoe.editor.hover import hover
from paperfoe.editor.navigation import definition, references
from paperfoe.editor.offering import Offer, offer
from paperfoe.editor.outline import outline
from paperfoe.editor.rename import prepare_rename, rename
from paperfoe.editor.server import to_lsp
from paperfoe.editor.server.background import Checker, Findings
from paperfoe.editor.server.workspace import UNSAVED, Workspace, read_only_packs
from paperfoe.editor.snapshot import Snapshot
from paperfoe.files.pack import Pack
from paperfoe.problems import Error, Place, fail
from paperfoe.version import VERSION

PAUSE = 0.15
"""Seconds without typing after which the files are checked."""
WAIT_FOR_PROOFS = 0.2
"""If they come this soon after the other problems, all are shown at once, and no underline blinks."""


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls applies partial changes by Python's line breaks, of which there are more than an editor's.
        super().__init__("paperfoe", VERSION, text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self._changes = 0
        self._marked: set[str] = set()
        self._shown = Findings(-1, {})
        self._held: asyncio.TimerHandle | None = None

    @property
    def texts(self) -> dict[str, str]:
        return {document.uri: document.source for document in self.workspace.text_documents.values()}

    def files(self, document: lsp.TextDocumentIdentifier) -> Workspace:
        """The open files. One that is asked about counts as open."""
        text = self.workspace.get_text_document(document.uri).source
        return Workspace(self.texts | {document.uri: text}, self.workspace.position_codec)

    async def check(self) -> None:
        self._changes += 1
        mine = self._changes
        checker = self._checker  # The first time, it starts during the pause.
        await asyncio.sleep(PAUSE)
        if mine == self._changes:
            checker.check(mine, self.texts, self.workspace.position_codec)

    @cached_property
    def _checker(self) -> Checker:
        loop = asyncio.get_running_loop()
        return Checker(lambda findings: loop.call_soon_threadsafe(self._heed, findings))

    def _heed(self, findings: Findings) -> None:
        if self._held:
            self._held.cancel()
        if findings.fault:
            words = f"paperfoe could not check these files, through a fault of its own: {findings.fault}"
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, words))
        elif findings.is_final:
            self._publish(findings)
        else:
            self._held = asyncio.get_running_loop().call_later(WAIT_FOR_PROOFS, self._publish, findings)

    def _publish(self, findings: Findings) -> None:
        if findings.number == self._changes:
            found = findings.by_uri
            # One file can have several addresses, such as `c:` and `c%3A`, so clearing must come first.
            for uri in sorted(self._marked | found.keys(), key=lambda uri: bool(found.get(uri))):
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, found.get(uri, [])))
            self._marked, self._shown = set(found), findings

    def problems_in(self, uri: str) -> list[lsp.Diagnostic]:
        """None once anything has been typed since they were found, as their fixes might then do harm."""
        return self._shown.by_uri.get(uri, []) if self._shown.number == self._changes else []


server = Server()


@contextmanager
def _refusal() -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise JsonRpcException(to_lsp.one_line(error.problems[0]), lsp.LSPErrorCodes.RequestFailed) from None


def _cursor(
    files: Workspace, params: lsp.TextDocumentPositionParams | lsp.ReferenceParams
) -> tuple[Snapshot, Place]:
    """Raises `Error` if the file cannot be read as text."""
    document = files.document(params.text_document.uri)
    return document.snapshot, files.place(document, params.position)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
async def _changed(_: Server, __: object) -> None:
    await server.check()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "{"]))
def _complete(params: lsp.TextDocumentPositionParams) -> lsp.CompletionList:
    files, uri = server.files(params.text_document), params.text_document.uri
    found = Offer([])
    with suppress(Error):
        packs, file, _ = files.packs_around(uri)
        found = offer(packs, file, *files.line_index(uri).spot(params.position))
    return lsp.CompletionList(
        is_incomplete=found.is_partial, items=to_lsp.completion_items(found.completions)
    )


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.TextDocumentPositionParams) -> lsp.Hover | None:
    files = server.files(params.text_document)
    with suppress(Error):
        if found := hover(*_cursor(files, params)):
            where = files.line_index(params.text_document.uri).range(found.place)
            return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, found.markdown), where)
    return None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.TextDocumentPositionParams) -> lsp.Location | None:
    files = server.files(params.text_document)
    with suppress(Error):
        if place := definition(*_cursor(files, params)):
            return files.location(place)
    return None


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    files = server.files(params.text_document)
    with suppress(Error):
        places = references(*_cursor(files, params), with_declaration=params.context.include_declaration)
        return [location for location in map(files.location, places) if location]
    return []


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range:
    files = server.files(params.text_document)
    with _refusal():
        document = files.document(params.text_document.uri)
        at = files.place(document, params.position)
        target = prepare_rename(document.snapshot, at, read_only_packs(document))
    return files.line_index(document.uri).range(target.place)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit:
    files = server.files(params.text_document)
    changes: dict[str, list[lsp.TextEdit]] = {}
    with _refusal():
        document = files.document(params.text_document.uri)
        if document.troubles:
            fail("editor.pack_unopened", None, trouble=document.troubles[0].message)
        renaming = rename(
            document.snapshot,
            files.place(document, params.position),
            params.new_name,
            read_only=read_only_packs(document),
            also_in=files.other_open_packs(document),
            warn_of=files.closed_addons(document),
        )
        for place, text in renaming.edits:
            if location := files.location(place):
                changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, text))
        for uri in changes:
            files.refuse_if_unsafe_to_edit(uri, renaming.old)
    for warning in renaming.warnings:
        server.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, to_lsp.one_line(warning)))
    return lsp.WorkspaceEdit(changes)


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    uri = params.text_document.uri
    return list(to_lsp.quick_fixes(uri, server.problems_in(uri), params.range))


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    files, uri = server.files(params.text_document), params.text_document.uri
    index = files.line_index(uri)
    with suppress(Error):
        return [to_lsp.document_symbol(each, index) for each in outline(files.source(uri))]
    return []


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    index = server.files(params.text_document).line_index(params.text_document.uri)
    text = server.workspace.get_text_document(params.text_document.uri).source
    with suppress(Error, UnicodeError):
        # Not the pack's copy, whose line ends differ from the editor's.
        if (tidy := formatted(Pack.from_contents("", {UNSAVED: text.encode()}), UNSAVED)) is not None:
            return [lsp.TextEdit(index.whole, tidy.decode())]
    return []
