"""Puts rows in a new order, and leaves whatever stands between them where it is."""

from collections.abc import Sequence

from paperfoe.editor.grids.model import Grid


def arranged(grid: Grid, origins: Sequence[int | None], rows: Sequence[str], joiner: str = "\n") -> str:
    """The whole text. A row takes its comments along, and leaves them behind if it is removed.

    `rows` are the texts of those that have or need a record, and `origins` says which each was.
    """
    text, slots = grid.text, {at: record for at, record in enumerate(grid.records) if record}
    kept = sorted(origin for origin in origins if origin is not None) or [min(slots)]
    filling: dict[int, list[str]] = {slot: [] for slot in kept}
    taken = 0
    for origin, row in zip(origins, rows, strict=True):
        taken += origin is not None
        lead = "" if origin is None else text[slots[origin].lead : slots[origin].start]
        filling[kept[max(taken - 1, 0)]].append(lead + row)

    present = set(origins)
    end = grid.written[0].lead
    parts, has_begun = [text[:end]], False
    for at, record in slots.items():
        comments = [] if at in present else text[record.lead : record.start].splitlines()
        body = "\n".join(filter(None, [*comments, joiner.join(filling.get(at, ()))]))
        gap, end = text[end : record.lead], record.end
        if "," in joiner and not (body and has_begun):
            gap = gap.partition(",")[2].strip() and gap.replace(",", "", 1)
        elif not has_begun:
            gap = gap.lstrip("\n") if not body or not gap.strip() else gap.removeprefix("\n")
        elif not body:
            gap = gap.removesuffix(joiner if gap.endswith(joiner) else "\n")
        parts += [gap, body]
        has_begun = has_begun or bool(body)
    return "".join([*parts, text[end:]])
