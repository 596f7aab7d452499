"""The features' answers in the protocol's types."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from lsprotocol import converters
from lsprotocol import types as lsp

from paperfoe.analysis.checking.report import CheckPart
from paperfoe.editor.completion import Completion, CompletionKind
from paperfoe.editor.diagnostics import diagnostics, syntax_errors
from paperfoe.editor.fixes import fixes_for
from paperfoe.editor.outline import Symbol, SymbolKind
from paperfoe.editor.server.line_index import LineIndex
from paperfoe.editor.server.workspace import Document, Workspace
from paperfoe.problems import Problem, Severity
from paperfoe.problems.render import harmless, words_of

COMPLETION_KINDS: dict[CompletionKind, lsp.CompletionItemKind] = {
    "variable": lsp.CompletionItemKind.Variable,
    "fact": lsp.CompletionItemKind.Property,
    "field": lsp.CompletionItemKind.Field,
    "block": lsp.CompletionItemKind.Function,
    "function": lsp.CompletionItemKind.Function,
    "member": lsp.CompletionItemKind.EnumMember,
    "choice": lsp.CompletionItemKind.Enum,
    "deck": lsp.CompletionItemKind.Module,
    "type": lsp.CompletionItemKind.Class,
    "keyword": lsp.CompletionItemKind.Keyword,
}
SYMBOL_KINDS: dict[SymbolKind, lsp.SymbolKind] = {
    "choice": lsp.SymbolKind.Enum,
    "member": lsp.SymbolKind.EnumMember,
    "fact": lsp.SymbolKind.Property,
    "block": lsp.SymbolKind.Function,
    "type": lsp.SymbolKind.Class,
    "deck": lsp.SymbolKind.Module,
    "card": lsp.SymbolKind.Object,
    "rows": lsp.SymbolKind.Array,
    "example": lsp.SymbolKind.Event,
}
SEVERITIES: dict[Severity, lsp.DiagnosticSeverity] = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
get_converter = cache(converters.get_converter)
TOP = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


def completion_items(completions: Iterable[Completion]) -> list[lsp.CompletionItem]:
    return [
        lsp.CompletionItem(
            each.label,
            kind=COMPLETION_KINDS[each.kind],
            detail=each.detail,
            documentation=each.help,
            sort_text=f"{rank:05}",
        )
        for rank, each in enumerate(completions)
    ]


def document_symbol(symbol: Symbol, index: LineIndex) -> lsp.DocumentSymbol:
    return lsp.DocumentSymbol(
        name=symbol.name,
        detail=symbol.keyword,
        kind=SYMBOL_KINDS[symbol.kind],
        range=index.range(symbol.place),
        selection_range=index.range(symbol.name_place),
        children=[document_symbol(child, index) for child in symbol.children],
    )


def one_line(problem: Problem) -> str:
    return harmless(words_of(problem)).replace("\n", " ")


def diagnostics_by_uri(
    workspace: Workspace, uris: list[str], documents: list[Document], parts: Collection[CheckPart]
) -> dict[str, list[lsp.Diagnostic]]:
    """For each of these files, and any other file of their packs that has a problem."""
    found: dict[str, dict[str, lsp.Diagnostic]] = {uri: {} for uri in uris}
    for document in documents:
        for uri, diagnostic in _of_pack(workspace, document, parts):
            found.setdefault(uri, {})[f"{diagnostic.range} {diagnostic.message}"] = diagnostic
    return {uri: list(different.values()) for uri, different in found.items()}


def _of_pack(
    workspace: Workspace, document: Document, parts: Collection[CheckPart]
) -> Iterator[tuple[str, lsp.Diagnostic]]:
    uri, snapshot, _, troubles = document
    # The manifest is seldom open, so its problems show at the top of the rules as well.
    for problem in troubles:
        yield uri, _at_the_top(problem)
    problems = [*troubles, *syntax_errors(snapshot)] if troubles else diagnostics(snapshot, parts).problems
    for problem in problems:
        if location := problem.place and workspace.location(problem.place):
            diagnostic = _diagnostic(problem, location.range)
            diagnostic.data = _fixes(workspace, problem)
            yield location.uri, diagnostic
        elif problem not in troubles:
            yield uri, _at_the_top(problem)


def _fixes(workspace: Workspace, problem: Problem) -> list[dict[str, Any]] | None:
    """Plain JSON, for a diagnostic to carry. A fix is always in its problem's own file."""
    fixes = [
        {
            "title": harmless(fix.title),
            "edits": [
                get_converter().unstructure(lsp.TextEdit(location.range, text))
                for place, text in fix.edits
                if (location := workspace.location(place))
            ],
        }
        for fix in fixes_for(problem)
    ]
    return fixes or None


def quick_fixes(uri: str, found: Iterable[lsp.Diagnostic], where: lsp.Range) -> Iterator[lsp.CodeAction]:
    """For the problems on these lines."""
    for each in found:
        if each.range.start.line <= where.end.line and where.start.line <= each.range.end.line:
            for fix in each.data or ():
                edit = lsp.WorkspaceEdit({uri: get_converter().structure(fix["edits"], list[lsp.TextEdit])})
                yield lsp.CodeAction(fix["title"], lsp.CodeActionKind.QuickFix, [each], edit=edit)


def _at_the_top(problem: Problem) -> lsp.Diagnostic:
    return _diagnostic(problem, TOP, f"{problem.place}: " if problem.place else "")


def _diagnostic(problem: Problem, where: lsp.Range, prefix: str = "") -> lsp.Diagnostic:
    return lsp.Diagnostic(
        range=where,
        message=prefix + harmless(words_of(problem)),
        severity=SEVERITIES[problem.severity],
        code=problem.code,
        source="paperfoe",
    )
