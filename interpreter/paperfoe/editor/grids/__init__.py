"""Tables, labels, cards and pieces as grids of text, which are written back into their own lines.

    grid = Finder(pack, lambda: snapshot.program).at("bot.rules", line=12)
    draft = draft_of(grid)
    draft["cells"][1][0] = "1-3"
    text = rewritten(grid, draft).grid.text

Each way of writing rows has a module to `read` and `write` it: `bars`, `sheets`, `blocks` and `listings`.
"""
