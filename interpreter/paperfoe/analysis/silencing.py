"""`# ignore: CODE` on a problem's line or above it, and `# ignore-file: CODE` anywhere in its file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from paperfoe.meaning.program import Program
from paperfoe.problems import Problem, closest, problem
from paperfoe.problems.catalogue import FOLDER, entries
from paperfoe.problems.node import walk
from paperfoe.syntax import tree

IGNORE = re.compile(
    r"(?:^|#)\s*ignore(?P<file>-file)?\s*:\s*(?P<codes>[\w-]+(?:\s*,\s*[\w-]+)*)", re.IGNORECASE
)
PROOF_CODES = ("gap", "never-fires", "overlap", "undecided")
WHOLE_FILE = 0


def apply_comments(program: Program, found: Iterable[Problem]) -> list[Problem]:
    """The problems that no comment silences, and a warning for each comment that cannot work."""
    silenced: defaultdict[tuple[str, int], set[str]] = defaultdict(set)
    mistakes: list[Problem] = []
    for file in program.files:
        for comment in file.comments:
            if match := IGNORE.search(comment.text):
                codes = re.split(r"\s*,\s*", match["codes"].lower())
                line = WHOLE_FILE if match["file"] else _line_meant(comment)
                silenced[file.source.name, line].update(codes)
                mistakes += _unusable(codes, comment)
    if silenced:
        _spread(program, silenced)
    return [one for one in (*found, *mistakes) if not _is_silenced(one, silenced)]


def _is_silenced(found: Problem, silenced: dict[tuple[str, int], set[str]]) -> bool:
    place = found.place
    return place is not None and any(
        found.code in silenced.get((place.file, line), ()) for line in (WHOLE_FILE, place.line)
    )


def _line_meant(comment: tree.Comment) -> int:
    """Its own line or, if it stands alone, the next one that is not a comment."""
    lines, line = comment.place.source.lines, comment.place.line
    while comment.own_line and line < len(lines) and lines[line - 1].lstrip().startswith("#"):
        line += 1
    return line


def _spread(program: Program, silenced: defaultdict[tuple[str, int], set[str]]) -> None:
    """Some lines can carry no comment: those of a CSV file, and for an add-on's author, the host's."""
    host = program.packs[0]
    for pack in program.packs:
        own = {pack.source(path).name for path in pack.rule_files}
        for file in (file for file in program.files if file.source.name in own):
            file_wide = silenced[file.source.name, WHOLE_FILE]
            for block in walk(file.declarations, tree.Node):
                if isinstance(block, tree.Block) and block.file:
                    sheet = pack.source(pack.find("".join(map(str, block.file.parts)), block.file.place))
                    silenced[sheet.name, WHOLE_FILE] |= (
                        file_wide | silenced[file.source.name, block.place.line]
                    )
            if pack is not host:
                for path in host.rule_files:
                    silenced[host.source(path).name, WHOLE_FILE] |= file_wide


def _unusable(codes: list[str], comment: tree.Comment) -> Iterator[Problem]:
    allowed = sorted({*PROOF_CODES, *(entry["code"] for entry in entries("lint").values())})
    for code in (code for code in codes if code not in allowed):
        if any(
            entry["code"] == code for path in FOLDER.glob("*.toml") for entry in entries(path.stem).values()
        ):
            yield problem("lint.cannot_ignore", comment.place, name=code, known=", ".join(allowed))
        else:
            yield problem("lint.unknown_code", comment.place, name=code, suggestion=closest(code, allowed))
