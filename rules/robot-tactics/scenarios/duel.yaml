# One robot astern of one ship, with room to spare. The examples start from here.
style: Tactic_cards
table_size: [120, 120]
robots:
  - {name: Hawk, design: Frigate, at: [60, 30], course: 12, speed: 6}
enemies:
  - {name: Prey, design: Cruiser, at: [60, 60], course: 12, speed: 6}
