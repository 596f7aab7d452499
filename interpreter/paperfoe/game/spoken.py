"""Speaking a language for one call to the library, whose errors are read after it has returned."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from paperfoe.language import Language, speaking
from paperfoe.problems import Error, Problem


@contextmanager
def spoken_in(language: Language | None) -> Iterator[None]:
    with speaking(language):
        try:
            yield
        except Error as error:
            if language:
                error.problems = tuple(map(_as_worded_now, error.problems))
            raise


class _WordedProblem(Problem):
    words: tuple[str, str | None]

    @property
    def message(self) -> str:
        return self.words[0]

    @property
    def hint(self) -> str | None:
        return self.words[1]


def _as_worded_now(found: Problem) -> Problem:
    worded = _WordedProblem(*found)
    worded.words = found.message, found.hint
    return worded
