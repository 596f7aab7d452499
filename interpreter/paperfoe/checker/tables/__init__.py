"""Tables and grids, from their header to their cells."""
