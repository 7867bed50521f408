# The historical scenarios. Values are the source's, with distances at 4/7, unless a comment says "ours".
# Where the source gives losses or a count, we chose the counters.

h1:
  uses:
    - war on both sheets
    - before the air release
    - full US ammunition
    - full Soviet ammunition
    - border police
    - rangers
  title: Force Eagle's War
  goal: >-
    The whole two-day war, for points. The US must keep the T-80s from leaving by the south road. The
    Soviets must send them that way early, and push the US tanks back north.
  start: "0300"
  turns: 102
  us:
    mines: {saved: 25}
    forces:
      # Ours: the source lets any of these start in the box instead.
      task force: {formations: [Eagle assets, Eagle companies], set_up: Israel}
      helicopters: {formations: [AH-64, UH-60], enter: US box}
    intent:
      - {hold: Area 4}
      - {destroy: all, types: [T-80]}
  soviet:
    set_up: Palestine and Sheet A # ours: the mines face the US, and leave the road south open
    mines: {hidden: 30}
    forces:
      1/1: {formations: [1/1], set_up: within 9 of 1239} # B14.20
      2/1: {formations: [2/1], set_up: within 9 of 1422} # A38.23
      3/1: {formations: [3/1], set_up: within 6 of 0326} # A45.05
      support: {formations: [MRB1 assets, Recon, AA forward], set_up: Palestine}
      3/T: {formations: [3/T], set_up: Palestine and north of 0142} # B19
      tanks: {formations: [1/T, 2/T], enter: Soviet box}
      1/2: {formations: [1/2], enter: Soviet box}
      2/2: {formations: [2/2], enter: Soviet box}
      3/2: {formations: [3/2], enter: Soviet box}
      reserve: {formations: [MRB2 assets, AA rear], enter: Soviet box}
      Hind: {formations: [Hind], enter: Soviet box}
    intent:
      - {exit: all, through: Area 4, types: [T-80]}
      - {hold: Border station}
  outcome:
    us:
      points:
        - exits: soviet
          through: Area 4
          types: [T-80]
          double_until: 00:00 day 2
          table: {0: 30, 9: 25, 18: 20, 26: 15, 35: 10, 44: 5, 49: 0}
    soviet:
      points:
        - exits: soviet
          through: Area 4
          types: [T-80]
          double_until: 00:00 day 2
          table: {0: 0, 9: 4, 18: 6, 26: 8, 35: 10, 44: 12, 49: 14}
        - line: 4
          types: [M1A1]
          table: {0: 16, 9: 12, 17: 8, 26: 4, 35: 2, 44: 0}
        - company: 5
          types: [BMP-2]
          forces: [1/1, 2/1, 3/1, 1/2, 2/2, 3/2]
          through: Area 4
          by: 00:00 day 2
          bonus: 5
        - {transfer: [Hind], bonus: 5}

h2:
  uses: [war on sheet B, before the air release, rangers]
  title: Sua Sponte
  goal: The rangers must be alone within 2 hexes of Jenin at the end.
  start: "0300"
  turns: 8
  us:
    forces:
      helicopters: {formations: [UH-60], enter: US box}
    air:
      airborne: {flak: false} # the source's option, since flak alone would settle the game
    park:
      105mm: {salvoes: {he: 9, smoke: 2, illumination: 1, icm: 5}}
      155mm: {salvoes: {he: 4, smoke: 3, illumination: 2, dpicm: 5, chemical: 4, fascam: 1}}
      MLRS: {salvoes: {dpicm: 2}}
  soviet:
    forces:
      garrison: {formations: [MRB1 assets, AA forward], set_up: within 11 of Jenin}
      recon: {formations: [Recon], set_up: within 2 of Jaiqamus}
      tanks: {units: {T-80: 311-313}}
    park:
      122mm: {salvoes: {he: 25, smoke: 10, illumination: 2, icm: 10, chemical: 15}}
  outcome: # ours
    otherwise: soviet
    us:
      wins: [{hold: within 2 of Jenin}]

h3:
  uses: [war on sheet A, before the air release, border police, initial attack]
  title: Eagle's Initial Attack
  goal: The US must be alone in Al Hamidiya at the end.
  start: "0300"
  turns: 14
  us:
    set_up: Israel # ours
    forces:
      teams: {formations: [A Company, B Company, C Company, D Company, Scout, Mortar]} # ours
      overwatch: {formations: [E Company, Eagle HQ, AVLB, ADA]} # ours
    park:
      105mm: {salvoes: {he: 14, smoke: 6, illumination: 2, icm: 20}}
      155mm: {salvoes: {he: 6, smoke: 5, illumination: 3, dpicm: 6, chemical: 10, copperhead: 1}}
      MLRS: {salvoes: {dpicm: 3}}
  soviet:
    mines: {hidden: 30}
    forces:
      2/1: {formations: [2/1], set_up: within 9 of 1422} # A38.23
      3/1: {formations: [3/1], set_up: within 6 of 0326} # A45.05
      support: {units: {Sagger team: X13, BTR: X13}}
      reserve: {formations: [MRB2, 1/T, AA rear], enter: Soviet box}
      Hind: {formations: [Hind], enter: Soviet box}
    park:
      122mm: {salvoes: {he: 10, smoke: 4, illumination: 5, icm: 4, chemical: 25}}
  outcome: # ours
    otherwise: soviet
    us:
      wins: [{hold: Al Hamidiya}]

h4:
  uses: [war on sheet A, before the air release, border police]
  title: The Border Station
  goal: The scouts must destroy all the border police.
  start: "0300"
  turns: 11
  us:
    forces:
      scouts: {formations: [Scout], set_up: Israel}
    park:
      105mm: {salvoes: {he: 8, smoke: 3, icm: 3}}
      155mm: {salvoes: {he: 5, smoke: 1}}
      MLRS: ~
  soviet:
    dug_in: false
    park: ~
    forces:
      jets: ~ # ours: the police have nobody to call them
  outcome:
    otherwise: soviet
    us:
      wins: [{destroy: all}]

h5:
  uses: [war on sheet A, before the air release, border police, initial attack, morning ammunition]
  title: The Entry of the Attack Helicopters
  goal: The US must be alone in Kefar Yeheani at the end.
  start: "0600"
  turns: 7
  us:
    set_up: within 3 of 1213 # ours
    forces:
      helicopters: {formations: [AH-64], enter: US box}
  soviet:
    mines: {hidden: 30}
    forces:
      police: {without: P21-P23}
      2/1: {formations: [2/1], without: 502 532, set_up: within 9 of 1422} # A38.23
      3/1:
        units: {BMP-2: 601 611-613, Soviet infantry: 611-622, MG team: 641 642}
        set_up: within 6 of 0326 # A45.05
      support: {units: {Sagger team: X13, BTR: X13}, set_up: within 3 of 1024} # A42.16
      tanks: {units: {T-80: 301 331-333}, set_up: within 6 of 1027} # A47.17
    park:
      122mm: {salvoes: {he: 10, smoke: 4, icm: 4, chemical: 25}}
  outcome: # ours
    otherwise: soviet
    us:
      wins: [{hold: Kefar Yeheani}]

h6:
  uses: [war on both sheets, morning ammunition]
  title: Disaster for Team Charlie
  goal: The US must be alone in Kefar Yeheani at the end.
  start: "0900"
  turns: 13
  us:
    air: {helicopter_hours: 4}
    forces: # ours
      team: {formations: [Team Charlie, A HQ, 1/A, 2/A, Mortar], set_up: within 3 of 1016}
      helicopters: {formations: [AH-64], enter: US box}
  soviet:
    set_up: Palestine and Sheet A
    air: {helicopter_hours: 3}
    mines: {hidden: 30, line: mine line}
    forces:
      3/1:
        units: {BMP-2: 601 611, Soviet infantry: 611-613, MG team: 641}
        set_up: within 3 of 0426 # A45.06
      2/1:
        units: {BMP-2: 501 511 512, Soviet infantry: 511-513 521, MG team: 541 542}
        set_up: within 9 of 1422 # A38.23
      Hind: {formations: [Hind], enter: Soviet box} # ours
    park:
      122mm: {salvoes: {he: 24, smoke: 10, icm: 9, chemical: 25}}
  outcome: # ours
    otherwise: soviet
    us:
      wins: [{hold: Kefar Yeheani}]

h7:
  uses: [war on both sheets]
  title: Team Delta Bursts Through the Kefar Yeheani Line
  goal: The US must be alone in Irgun Daror at the end.
  start: "1300"
  turns: 27
  gas_used: true
  us:
    air: {helicopter_hours: 6, hours_recovered: 1}
    forces:
      team: {formations: [D Company, 3/B, Scout], set_up: within 3 of 1016} # ours
      helicopters: {formations: [AH-64], enter: US box}
    park:
      105mm: {salvoes: {he: 16, smoke: 6, icm: 7}}
      155mm: {salvoes: {he: 6, smoke: 5, dpicm: 7, chemical: 10, copperhead: 1, fascam: 1}}
      MLRS: {salvoes: {dpicm: 3}}
  soviet:
    mines: {hidden: 30, line: mine line}
    forces:
      tanks: {units: {T-80: 301 331}, set_up: within 3 of 1124} # A42.18
      3/1: {units: {BMP-2: 601 611, Soviet infantry: 611}, set_up: within 3 of 0527} # A47.08
      reserve: {formations: [MRB2], enter: Soviet box} # ours
    park:
      122mm: {salvoes: {he: 29, smoke: 12, icm: 11, chemical: 25}}
  outcome: # ours
    otherwise: soviet
    us:
      wins: [{hold: Irgun Daror}]

h8:
  uses: [second day]
  title: A Night in Laager
  goal: The Soviets must destroy 6 US vehicles before dawn.
  start: "2200"
  turns: 7
  attacker: soviet
  us:
    forces:
      laager:
        formations: [Eagle HQ, E Company, ADA]
        without: AD5 AD3
        units:
          M1A1: A66 A11 A12 B66 B11-B13
          M2: C66 C11-C14 C21 D66 D11-D14 D21 D22
          M3 roller: S01
          US infantry: C11-C13 D11-D14 D21-D23 S01
          Towed 20mm: AD3
        set_up: within 4 of 1210 # B16.20
    park:
      105mm: {salvoes: {he: 4, smoke: 1, illumination: 2, icm: 2}}
      155mm: {salvoes: {he: 1, smoke: 1, illumination: 3, dpicm: 2, chemical: 10}}
      MLRS: {salvoes: {dpicm: 1}}
  soviet:
    forces:
      raiders: {formations: [2/2, 3/2], units: {T-80: 311-323}, enter: Soviet box} # ours
    park:
      122mm: {salvoes: {he: 19, smoke: 8, illumination: 5, icm: 7, chemical: 20}}
  outcome: # ours
    otherwise: us
    soviet:
      wins: [{destroy: 6, only: vehicles}]

h9:
  uses: [second day]
  title: The Morning Attacks and the Second Day
  goal: The US must be alone in Jenin at the end.
  start: "0400"
  turns: 28
  us:
    set_up: within 6 of 1210 1425 # ours, for the mines
    mines: {hidden: 4}
    forces:
      Team Alpha:
        units:
          M1A1: A66 A11 A12 B66 B11 B12
          M2: C66 C11 C12 D21 D22
          US infantry: C11 D21 D22
          Stinger: AD1 AD4
        set_up: within 3 of 1210 # B17.20
      Team Delta:
        units:
          M1A1: B13
          M2: C13 C14 C21 D66 D11-D13
          US infantry: C13 C14 D11-D14 D23
          Towed 20mm: AD2 AD3
        set_up: within 3 of 1109 # B14.19
      E Company: {formations: [E Company], set_up: within 2 of 0712 1210} # B20.11, B16.20
      trains:
        formations: [Mortar, Eagle HQ]
        units: {Hmmwv: AD5 AD6, M3 roller: S01, US infantry: S01}
        set_up: within 2 of 1210 # B16.20; the radius is ours
    park:
      105mm: {salvoes: {he: 1, smoke: 1, icm: 1}}
      155mm: {salvoes: {he: 1, dpicm: 1, chemical: 10}}
      MLRS: ~
  soviet:
    forces:
      garrison: {formations: [1/2, MRB2 assets, 2/T], units: {T-80: 311-313}, set_up: within 4 of Jenin} # ours
      reserve: {formations: [2/2, 3/2], units: {T-80: 301 321-333}, enter: Soviet box} # ours
    park:
      122mm: {salvoes: {he: 5, smoke: 2, icm: 2, chemical: 15}}
  outcome: # ours
    otherwise: soviet
    us:
      wins: [{hold: Jenin}]
