"""The syntax tree: what the author wrote, before any name is looked up.

Every node's first field is its place. Round brackets leave no node, but widen the place of what they hold.
"""

# ruff: noqa: F403

from paperfoe.syntax.tree.declarations import *
from paperfoe.syntax.tree.expressions import *
from paperfoe.syntax.tree.lines import *
