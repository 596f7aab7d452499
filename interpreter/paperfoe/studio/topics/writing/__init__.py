"""The text editor's requests."""

from paperfoe.studio.topics.writing import names

__all__ = ["names"]
