# The general's Romans meet your Gauls. Every list of elements runs from his left to his right.
scripted_opponent: yes  # say no to play the Gauls yourself
vp_against: 0
vp_scored: 0
has_strays: no

Line:
  - name: Gallic horse
    elements:
      - {name: Nobles, troop: Cavalry}
      - {name: Chieftain, troop: Cavalry, is_general: yes}
  - name: Gallic foot
    elements:
      - {name: Warriors 1, troop: Warband}
      - {name: Warriors 2, troop: Warband}
      - {name: Warriors 3, troop: Warband}
      - {name: Warriors 4, troop: Warband}
  - name: Hillmen
    elements:
      - {name: Javelins 1, troop: Auxilia}
      - {name: Javelins 2, troop: Auxilia}
      - {name: Slingers, troop: Psiloi}

Group:
  - name: Roman horse
    elements:
      - {name: Equites, troop: Cavalry}
      - {name: Consul, troop: Cavalry, is_general: yes}
    reaches: []
    threats: []
  - name: Triarii
    elements:
      - {name: Triarii 1, troop: Spears}
      - {name: Triarii 2, troop: Spears}
    reaches: []
    threats: [Gallic foot]
  - name: Legion
    elements:
      - {name: Hastati 1, troop: Blades}
      - {name: Hastati 2, troop: Blades}
      - {name: Principes, troop: Blades}
    reaches: [Hillmen]
    threats: [Hillmen]
  - name: Cretans
    elements:
      - {name: Archers, troop: Bows}
    reaches: []
    can_shoot: [Gallic foot]
    threats: []
