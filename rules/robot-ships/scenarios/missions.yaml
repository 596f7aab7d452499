# One robot on each mission, against two ships that fly themselves. The escort guards a station.
style: Seeker
scripted_opponent: yes
table_size: [72, 48]
robots:
  - {name: Haven, design: Station, at: [36, 42], course: 6, speed: 0}
  - {name: Rook, design: Destroyer, at: [42, 42], course: 6, speed: 0, mission: Escort, subject: Haven}
  - {name: Hawk, design: Cruiser, at: [24, 40], course: 5, speed: 6, mission: Attack, subject: Valiant}
  - {name: Crow, design: Frigate, at: [52, 40], course: 6, speed: 6, mission: Board, subject: Swift}
  - {name: Kite, design: Corvette, at: [10, 40], course: 6, speed: 6, mission: Patrol, route: [[10, 24], [10, 40]]}
enemies:
  - {name: Valiant, design: Battleship, at: [32, 4], course: 12, speed: 6}
  - {name: Swift, design: Destroyer, at: [46, 4], course: 12, speed: 6}
