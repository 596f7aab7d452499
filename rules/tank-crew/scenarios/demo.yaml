# Two bot tanks against an enemy that plays itself, so nothing is asked.
scripted_opponent: yes
has_objectives: yes
tanks:
  - {name: Anton, crew: Veteran, fire_level: 4, move_level: 5, range: 400}
  - {name: Berta, crew: Green, fire_level: 5, move_level: 4, range: 800}
