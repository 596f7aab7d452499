# Both sides have left home, and the City lies between them.
scripted_opponent: yes  # say no to play against the automa yourself
difficulty: Normal
traits: []

Region:
  - {name: Crag, its_troops: 1}
  - {name: Moor, its_troops: 3}
  - {name: Ford, your_troops: 3}
  - {name: Port, your_troops: 1}
