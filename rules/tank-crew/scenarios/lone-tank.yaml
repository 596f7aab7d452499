# One ordinary tank against you. Most of the examples start from here.
has_objectives: no
tanks:
  - {name: Anton, crew: Seasoned, fire_level: 5, move_level: 5, range: 600}
