"""The text editor's requests. The language server has the same features, from `paperfoe.editor`."""

from paperfoe.studio.topics.writing import names, problems, rewriting

__all__ = ["names", "problems", "rewriting"]
