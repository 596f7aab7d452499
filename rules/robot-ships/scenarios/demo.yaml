# Three robots meet two ships that fly themselves, so nothing is asked.
style: Tactic_cards
scripted_opponent: yes
table_size: [72, 48]
robots:
  - {name: Hawk, design: Cruiser, at: [24, 40], course: 6, speed: 6}
  - {name: Kite, design: Frigate, at: [44, 42], course: 7, speed: 8}
  - {name: Rook, design: Destroyer, at: [34, 44], course: 6, speed: 6}
enemies:
  - {name: Valiant, design: Battleship, at: [32, 6], course: 12, speed: 6}
  - {name: Swift, design: Destroyer, at: [46, 8], course: 11, speed: 6}
