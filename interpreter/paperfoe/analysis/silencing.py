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
GOES_ON = re.compile(r"(?:and|or|then|because)\b", re.IGNORECASE)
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
                for line in [WHOLE_FILE] if match["file"] else _lines_meant(comment):
                    silenced[file.source.name, line].update(codes)
                is_sentence = comment.text[match.end() :].lstrip()[:1].isalpha()
                mistakes += (
                    mistake
                    for mistake in _unusable(codes, comment)
                    if mistake.values.get("suggestion") or not is_sentence
                )
    if silenced:
        _spread(program, silenced)
    return [one for one in (*found, *mistakes) if not _is_silenced(one, silenced)]


def _is_silenced(found: Problem, silenced: dict[tuple[str, int], set[str]]) -> bool:
    place = found.place
    return place is not None and any(
        found.code in silenced.get((place.file, line), ()) for line in (WHOLE_FILE, place.line)
    )


def _lines_meant(comment: tree.Comment) -> Iterator[int]:
    """Its own line or, if it stands alone, the next that has rules; then all that belongs under that."""
    lines, margin = comment.place.source.lines, None
    for number in range(comment.place.line, len(lines) + 1):
        line = lines[number - 1].expandtabs(4)
        if words := line.lstrip().partition("#")[0]:
            indent = len(line) - len(line.lstrip())
            if margin is not None and indent <= margin and not GOES_ON.match(words):
                return
            margin = indent if margin is None else margin
            yield number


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
