# What the packs' scenario keys add, on a map so small that random play runs into it all.
format: ty-env scenario
version: 1
title: Pack melee
packs: [force_eagle]
map:
  terrain: |
    . w . . . ~ . . . w
     w . . T . ~ . . . .
    . T . . . ~ . w . .
     . . . w . ~ . w . .
    . . w . . ~ . . . .
     . . . . . ~ . . . T
  heights: |
    1 1 . . . . . 1 2 .
     1 . . . . . . 1 1 .
    . . . . . . . . . .
     . . . . . . . . . .
    . . . . . . . . . .
     . . . . . . . . . .
  roads: [west 0103 1003 east]
  wadis: [0304/0404 0305/0405 0306/0406, 0804/0904 0805/0905 0806/0906]
  cliffs: [0801/0901]
turns: 8
start: "2000"
attacker: soviet
border_station: "0203"

us:
  box: 0101-0106
  forces:
    garrison:
      units:
        {M1A1: Y66, M113: Y11, US infantry: Y11, M3 roller: R1, Police: P1, ADATS: D1, FOG-M: G1,
         Mortar carrier: M1, US engineers: E1, FISTV: F1, M551: Y21, Carl Gustav: C1}
      dummies: 2
    rangers: {units: {Ranger: A1 A2 A3}, enter: 0101-0106}
    vehicles:
      units: {Hmmwv: H1, Ranger: H2, Towed 20mm: H3, M2: B1, Javelin: B1}
      enter: 0101-0106
      loading: mounted
    flight:
      units: {UH-60: U1, Ranger: U2 U3, AH-64: AH1}
      enter: 0101-0106
      loading: mounted
    jets: {units: {A-10: HOG1, F-16: VIPER1}}
  leaders: {company: Y66, platoon: A1}
  air: {airborne: {forces: [rangers, vehicles], light_transports: 2, heavy_transports: 2}, helicopter_hours: 5}
  set_up: 0101-0406
  mines: {open: 3, hidden: 1, dummies: 1, saved: 2}
  park:
    155mm: {salvoes: {he: 4, smoke: 2, illumination: 3, dpicm: 2, fascam: 2, copperhead: 2, chemical: 1}}
    105mm: {shift: -1, salvoes: {he: 4, icm: 2}}
  preparation: 1

soviet:
  box: 1001-1006
  ambush: 2
  forces:
    column:
      units:
        {T-80U: 101, T-55AD: 102, T-72-PT: 803, MTU: 802, BMP-2: 511, Soviet infantry: 511 512,
         ZSU-23-4: 801, ACRV: 901, SP74: 902}
      set_up: 0701-1006
    reserve:
      units: {T-62: 111, BMP-1: 521, Soviet infantry: 521, Truck: T1, 120mm mortar: T2, Mi-24: MI1}
      enter: 1001-1006
      loading: mounted
    jets: {units: {SU-25: SU1 SU2}}
  leaders: {company: 101}
  air: {airfield_raid: true}
  improved_positions: "0803"
  park:
    122mm: {batteries: 2, salvoes: {he: 6, smoke: 2, illumination: 2, chemical: 2}}
  preparation: 1

outcome:
  soviet:
    points:
      - {exits: soviet, through: west edge, table: {0: 0, 1: 5}}
      - {transfer: Mi-24, bonus: 2}
  us:
    points:
      - {line: 3, types: [M1A1], table: {0: 0, 1: 5}}
