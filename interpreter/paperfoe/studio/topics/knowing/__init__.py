"""The Know panel's five questions, answered by the code of `test`, `check`, `odds`, `simulate` and `diff`."""

from paperfoe.studio.topics.knowing import changes, examples, odds, proofs, simulation, sweeps

__all__ = ["changes", "examples", "odds", "proofs", "simulation", "sweeps"]
