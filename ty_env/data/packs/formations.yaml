# Formations of the rule packs, which any scenario may name once a pack is on. They are listed by count, so a
# scenario may field several of one, and gives its leaders apart, with their IDs.
format: ty-env formations
version: 1
formations:
  # FF-33: three squads, with the platoon's other weapons as teams. A squad's own machine gun is in its values.
  US mechanised platoon: {M113: 4, US infantry: 3, MG team: 1}
  US light platoon: {US rifle squad: 3, MG team: 2, Dragon team: 3}
  US airborne platoon: {US rifle squad: 3, MG team: 2, Dragon team: 2}
  Soviet motor rifle platoon: {BMP-1: 3, Soviet infantry: 3}
  Soviet BTR platoon: {BTR: 3, Soviet infantry: 3}
  Soviet airborne platoon: {BMD: 3, BMD squad: 3}

  # FF-34
  US engineer platoon: {M113: 3, US engineers: 3}
  Soviet engineer platoon: {Truck: 3, Soviet engineers: 3}

  # FF-37. A cavalry platoon's mortar is half a battery, which its scenario lists as artillery.
  Cavalry platoon: {M551: 6, M113: 2, MG team: 2, Dragon team: 1}
  Old cavalry platoon: {M551: 3, M114: 4, M113: 2, MG team: 2, Dragon team: 1}
  Battalion scout platoon: {M150: 4, M113: 6, MG team: 4, Dragon team: 4}
  Old battalion scout platoon: {M114: 12}
  Soviet reconnaissance platoon: {PT-76: 3, BRDM-2: 4}

  # FT-3. The source gives counters and no organisation, so these numbers are ours.
  Challenger troop: {Challenger: 3}
  Chieftain troop: {Chieftain: 3}
  British mechanised platoon: {FV 432: 4, British infantry: 3, Carl Gustav: 1}
  British support section: {FV 432: 3, MILAN: 2, 51mm mortar: 1}
  Rapier detachment: {Truck: 1, Rapier: 1}
  Leopard 1A5 platoon: {Leopard 1A5: 4}
  Panzergrenadier platoon: {Marder: 3, US rifle squad: 3}
  Merkava platoon: {Merkava 2: 3}
  T-80U platoon: {T-80U: 3}
  T-72A platoon: {T-72A: 3}
  T-55AD platoon: {T-55AD: 3}
  Soviet weapons platoon: {BTR: 3, AGS-17: 1, RPG-7V: 1, RPG-7VL: 1}
