"""What `paperfoe check` would say about the open files' packs."""

from collections.abc import Iterator, Mapping

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from paperfoe.analysis.checking import check_program
from paperfoe.editor.project import Project, root_of
from paperfoe.problems import Error, Problem
from paperfoe.problems.render import harmless, words_of

SEVERITIES = {
    "error": lsp.DiagnosticSeverity.Error,
    "warning": lsp.DiagnosticSeverity.Warning,
    "note": lsp.DiagnosticSeverity.Information,
}
TOP = lsp.Range(lsp.Position(0, 0), lsp.Position(0, 0))


def diagnose(
    uris: list[str], texts: Mapping[str, str], codec: PositionCodec
) -> dict[str, list[lsp.Diagnostic]]:
    """By file: each of these, and any other file of their packs that has a problem."""
    found: dict[str, dict[str, lsp.Diagnostic]] = {uri: {} for uri in uris}
    for uri in {root_of(uri): uri for uri in uris}.values():
        for address, diagnostic in _of_project(Project(uri, texts, codec)):
            found.setdefault(address, {})[f"{diagnostic.range} {diagnostic.message}"] = diagnostic
    return {uri: list(diagnostics.values()) for uri, diagnostics in found.items()}


def _of_project(project: Project) -> Iterator[tuple[str, lsp.Diagnostic]]:
    # The manifest is seldom open, so its problems show at the top of the rules as well.
    for problem in project.troubles:
        yield project.uri, _at_the_top(problem)
    for problem in _problems(project):
        location = problem.place and project.location(problem.place)
        if location:
            yield location.uri, _diagnostic(problem, location.range)
        elif problem not in project.troubles:
            yield project.uri, _at_the_top(problem)


def _problems(project: Project) -> list[Problem]:
    if project.troubles:
        # Without the rest of the pack, unknown names would only be echoes.
        return [*project.troubles, *(found for file in project.program.files for found in file.problems)]
    try:
        return check_program(project.program)
    except Error as error:
        return list(error.problems)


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
