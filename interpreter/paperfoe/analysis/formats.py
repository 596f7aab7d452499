"""Problems as GitHub's annotations and as SARIF 2.1.0, for the programs that show them beside a change."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from paperfoe.problems import Problem
from paperfoe.problems.render import harmless, words_of
from paperfoe.version import VERSION

SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
# A line break would end the annotation and let the author's text begin another.
IN_MESSAGE = {ord(letter): quote(letter) for letter in "%\r\n"}
IN_PROPERTY = {ord(letter): quote(letter) for letter in "%\r\n:,"}


def github_annotation(found: Problem) -> str:
    properties: dict[str, object] = {}
    if place := found.place:
        properties = {"file": _path(place.file).as_posix(), "line": place.line, "endLine": place.end_line}
        if place.line == place.end_line:
            properties |= {"col": place.column, "endColumn": max(place.column, place.end_column - 1)}
    properties["title"] = found.code
    written = ",".join(f"{name}={str(value).translate(IN_PROPERTY)}" for name, value in properties.items())
    return harmless(f"::{GITHUB_LEVELS[found.severity]} {written}::{words_of(found).translate(IN_MESSAGE)}")


def sarif_log(problems: Sequence[Problem]) -> dict[str, object]:
    codes = sorted({found.code for found in problems})
    driver = {"name": "paperfoe", "version": VERSION, "rules": [{"id": code} for code in codes]}
    results = [_sarif_result(found, codes.index(found.code)) for found in problems]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _sarif_result(found: Problem, rule_index: int) -> dict[str, object]:
    result: dict[str, object] = {
        "ruleId": found.code,
        "ruleIndex": rule_index,
        "level": found.severity,
        "message": {"text": _sarif_text(words_of(found))},
    }
    if place := found.place:
        path = _path(place.file)
        uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
        region = {
            "startLine": place.line,
            "startColumn": place.column,
            "endLine": place.end_line,
            "endColumn": place.end_column,
        }
        result["locations"] = [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}]
    if (example := found.values.get("example")) is not None:
        result["properties"] = {"example": example}
    return result


def _sarif_text(text: str) -> str:
    """In SARIF, `[words](address)` is a link and `{0}` a placeholder. An author's text is neither."""
    return harmless(text).replace("](", "] (").replace("{", "{{").replace("}", "}}")


def _path(file: str) -> Path:
    """From the working folder where possible, as both formats count from the root of a repository."""
    path = Path(file)
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
