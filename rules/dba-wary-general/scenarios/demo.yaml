# The general's Greeks are one element down against your Persians, and he has rolled 3 PIPs.
scripted_opponent: yes  # say no to play the Persians yourself
vp_against: 1
vp_scored: 0
pips: 3
has_strays: no

Line:
  - name: Persian foot
    elements:
      - {name: Immortals 1, troop: Bows}
      - {name: Immortals 2, troop: Bows}
      - {name: Levy 1, troop: Auxilia}
      - {name: Levy 2, troop: Auxilia}
      - {name: Levy 3, troop: Hordes}
  - name: Persian horse
    elements:
      - {name: Satrap, troop: Cavalry, is_general: yes}
      - {name: Scouts, troop: Light horse}

Group:
  - name: Phalanx
    elements:
      - {name: Hoplites 1, troop: Spears}
      - {name: Strategos, troop: Spears, is_general: yes}
      - {name: Hoplites 2, troop: Spears}
      - {name: Peltasts, troop: Auxilia}
    reaches: [Persian foot]
    threats: []
  - name: Screen
    elements:
      - {name: Slingers, troop: Psiloi}
    reaches: [Persian horse]
    threats: [Persian horse]
  - name: Reserve
    elements:
      - {name: Thessalians, troop: Cavalry}
    reaches: []
    threats: []
