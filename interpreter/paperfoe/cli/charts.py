"""Bars and aligned columns for the terminal."""

import sys
from collections.abc import Sequence

from rich.cells import cell_len

from paperfoe.cli.output import tell

EIGHTHS = " ▏▎▍▌▋▊▉█"
LONGEST_LEADING_LABEL = 28


def bar(share: float, width: int) -> str:
    """Always `width` wide. `share` is of that width."""
    try:
        EIGHTHS.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return ("#" * round(share * width)).ljust(width)
    full, part = divmod(max(round(share * width * 8), share > 0), 8)
    return (EIGHTHS[-1] * full + EIGHTHS[part].strip()).ljust(width)


def tell_chart(rows: Sequence[tuple[str, Sequence[str]]], indent: str = "") -> None:
    """Each row is a label and its figures. Short labels lead; long ones would push the figures apart."""
    labels = [" ".join(label.split()) for label, _ in rows]
    widest = max(map(cell_len, labels), default=0)
    widths = [max(map(cell_len, column)) for column in zip(*(figures for _, figures in rows), strict=True)]
    for label, (_, figures) in zip(labels, rows, strict=True):
        cells = [
            " " * (width - cell_len(cell)) + cell
            for cell, width in zip(figures, widths, strict=True)
            if width
        ]
        cells = (
            [label + " " * (widest - cell_len(label)), *cells]
            if widest <= LONGEST_LEADING_LABEL
            else [*cells, label]
        )
        tell(indent + "  ".join(cells).rstrip())
