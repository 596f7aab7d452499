"""A problem as data, and apart from that its wording."""

from paperfoe.problems.place import Place, Source
from paperfoe.problems.problem import Error, PathError, Problem, Severity, fail, problem
from paperfoe.problems.suggest import closest

__all__ = ["Error", "PathError", "Place", "Problem", "Severity", "Source", "closest", "fail", "problem"]
