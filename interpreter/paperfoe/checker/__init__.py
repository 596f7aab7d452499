"""From syntax trees to one checked program. `packs` runs the passes in order."""
