"""An editor's features, one to a module. Each takes packs and places, and gives plain data.

    snapshot = Snapshot([Pack.from_contents("bot", {"bot.rules": b"fact gap: number"})])
    hover(snapshot, snapshot.place(FileId("bot", "bot.rules"), line=1, column=6))

Only `server` speaks LSP, knows addresses, and looks for packs on disk.
"""
