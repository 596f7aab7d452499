"""The Try panel: the game beside the text, a case played in its place, and either kept as an example."""

from paperfoe.studio.topics.trying import cases, game, keeping

__all__ = ["cases", "game", "keeping"]
