# Three blips come on from the far edge of a 36-inch table. A point is [across, up the table].
scripted_opponent: yes  # say no to play against them yourself
by_coordinates: yes
mission: Take and hold
temperament: Normal
dummies: 1

Blip:
  - {name: A, at: [6, 33]}
  - {name: B, at: [8, 34]}
  - {name: C, at: [28, 34]}

Objective:
  - {name: Farm, worth: 30, at: [14, 16]}
  - {name: Hill, worth: 20, at: [30, 18]}
  - {name: Wood, worth: 10, at: [6, 6]}
