# Six robots, one for each card, against two ships that fly themselves.
style: Tactic_cards
scripted_opponent: yes
table_size: [72, 48]
robots:
  - {name: Hawk, design: Frigate, at: [12, 40], course: 5, speed: 6, tactic: Sniper}
  - {name: Kite, design: Corvette, at: [22, 42], course: 6, speed: 6, tactic: Hit and run}
  - {name: Rook, design: Frigate, at: [32, 42], course: 6, speed: 6, tactic: Carousel}
  - {name: Wren, design: Corvette, at: [42, 42], course: 6, speed: 6, tactic: Weave}
  - {name: Crow, design: Destroyer, at: [52, 42], course: 7, speed: 6, tactic: Roadblock}
  - {name: Owl, design: Frigate, at: [62, 40], course: 7, speed: 4, tactic: Play dead}
enemies:
  - {name: Valiant, design: Battleship, at: [32, 6], course: 12, speed: 6}
  - {name: Swift, design: Cruiser, at: [46, 8], course: 11, speed: 6}
