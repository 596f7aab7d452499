"""Shows how far the download of the browser's libraries has got."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from paperfoe.web.libraries import Progress


@contextmanager
def download_bars() -> Iterator[Progress]:
    """A bar for each library that is fetched. Where there is no terminal, only its label is printed."""
    bars = {}
    with ExitStack() as showing:

        def show(name: str, done: int, total: int) -> None:
            if name not in bars:
                showing.close()
                label = f"Downloading {name}, {total / 1e6:.1f} MB, this once"
                bar = click.progressbar(range(total), label=label, file=sys.stderr, width=20)
                bars[name] = showing.enter_context(bar)
            bars[name].update(done - bars[name].pos)

        yield show
