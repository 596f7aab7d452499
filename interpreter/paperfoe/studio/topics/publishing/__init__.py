"""What the Publish panel asks for."""

from paperfoe.studio.topics.publishing import details, giving, paper, readiness

__all__ = ["details", "giving", "paper", "readiness"]
