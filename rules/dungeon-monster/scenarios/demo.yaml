# Two heroes have come in by the Gate. The rooms are in map.rules and the monsters in figures.rules.
scripted_opponent: yes  # say no to play the heroes yourself

Hero:
  - {name: Knight, room: Hall}
  - {name: Thief, room: Cells}
