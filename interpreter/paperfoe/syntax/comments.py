"""What the designer wrote about a declaration or a file."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from paperfoe.problems import Place, Source
from paperfoe.syntax import tree

IGNORE = re.compile(r"\s*ignore(-file)?\s*:", re.IGNORECASE)


def comment_on(place: Place, files: Iterable[tree.File]) -> str:
    """The comments right above the line, and the one at its end."""
    by_line = _comments_of(place.source, files)
    first = place.line
    while first - 1 in by_line and by_line[first - 1].own_line:
        first -= 1
    return _joined(by_line[line] for line in range(first, place.line + 1) if line in by_line)


def opening_comment(source: Source, files: Iterable[tree.File]) -> str:
    """The first paragraph of comment in a file, if an empty line parts it from the first declaration."""
    by_line = _comments_of(source, files)
    last = 0
    while last + 1 in by_line and by_line[last + 1].own_line:
        last += 1
    is_apart = last < len(source.lines) and not source.lines[last].strip()
    comments = takewhile(lambda comment: comment.text.strip(), (by_line[line] for line in range(1, last + 1)))
    return _joined(comments) if is_apart else ""


def _comments_of(source: Source, files: Iterable[tree.File]) -> dict[int, tree.Comment]:
    return next((_by_line(file) for file in files if file.source is source), {})


@lru_cache(maxsize=8)
def _by_line(file: tree.File) -> dict[int, tree.Comment]:
    return {comment.place.line: comment for comment in file.comments}


def _joined(comments: Iterable[tree.Comment]) -> str:
    return " ".join(comment.text.strip() for comment in comments if not IGNORE.match(comment.text))
