# The NATO scenarios. The map is ours. Other values are the source's, with distances at 4/7.

n1:
  uses: [NATO defense]
  title: US Zone Defense
  goal: The Soviets win by taking 4 T-80s off the west road by 12:00, and draw with any 2 vehicles.
  zones:
    Soviet entry: Area 1 or Area 2 or Area 3 or Area 4
  us:
    edge: west
    set_up: within 7 of Grindhausen or within 6 of (Marnach or Munshausen or Fischbach) or within 11 of Reuler
    forces:
      north: {formations: [C Company, 1/E], set_up: within 7 of Grindhausen}
      south: {formations: [D Company, 2/E], set_up: within 6 of Marnach}
      tanks: {formations: [A Company], set_up: within 6 of Munshausen}
      scouts: {formations: [Scout], set_up: within 6 of Fischbach}
      bridgelayer: {formations: [AVLB], set_up: within 11 of Reuler}
      support: {formations: [Eagle HQ, Mortar, ADA]}
      helicopters: {formations: [AH-64], without: AH5 AH6, enter: Hex B}
  soviet:
    edge: east
    entry_areas: [Area 1 or Area 2, Area 2 or Area 3, Area 3 or Area 4]
  outcome: # ours: the source asks for 4 T-80s of each company, for a win and for a draw
    soviet:
      wins: [{exit: 4, through: Hex B, types: [T-80], by: "12:00"}]
      draws: [{exit: 2, through: Hex B, only: vehicles}]

n2:
  uses: [defense in depth]
  title: Battle Position Defense in Depth
  us: {set_up: north of 0132}

n3:
  uses: [scout delay]
  title: Scout Delay and Battle Handover

n3b:
  uses: [scout delay]
  title: Heavy/Light Mix with Stay Behind Force
  us:
    forces:
      rangers: {formations: [Rangers], set_up: Sheet B, rangers: true}

n4:
  uses: [NATO]
  title: An Armor Raid
  goal: The US must overrun the radar near Fischbach by 08:40, and then take a quarter of its tanks off the south edge.
  turns: 10
  attacker: us
  zones:
    US entry: Area 4 or Area 5
  us:
    edge: south
    forces:
      raiders:
        formations: [A Company, B Company, Eagle HQ]
        units: {Stinger: AD1 AD4}
        enter: US entry
        must_enter: true
      helicopters: {formations: [AH-64], without: AH5 AH6, enter: US entry, must_enter: true}
  soviet:
    edge: north
    set_up: anywhere
    dug_in: true
    mines: {hidden: 15}
    forces:
      company: {formations: [1/1], set_up: Sheet B}
      support: {formations: [MRB1 assets, AA forward], without: AA1}
      radar: {units: {Radar: RADAR}, set_up: within 3 of Fischbach, immobile: true, harmed_by: overrun}
  outcome:
    otherwise: soviet
    us:
      wins:
        - {destroy: all, forces: [radar], by: "08:40"}
        - {exit: 25%, through: US entry, types: [M1A1]} # ours: the source asks for all that are left

n5:
  uses: [NATO]
  title: A Meeting Engagement
  goal: The side that alone takes 3 tanks off the far edge wins.
  start: "0900"
  turns: 21
  attacker: us
  sets_up_first: us
  us:
    forces:
      scouts: {formations: [Scout], set_up: within 9 of Fischbach}
      helicopters: {formations: [AH-64], without: AH5 AH6, enter: Hex A, must_enter: true}
      companies:
        formations: [A Company, B Company, C Company, D Company, ADA, Eagle HQ]
        enter: north edge
        must_enter: true
      trains: {formations: [AVLB, Mortar, E Company], enter: north edge, arrives: "09:40", must_enter: true}
  soviet:
    forces:
      recon: {formations: [Recon], set_up: within 9 of Dorscheid}
      Hind: {formations: [Hind], without: HD5 HD6, enter: Area 4, must_enter: true}
      tanks: {formations: [T-80 battalion], units: {ZSU-23-4: ZSU1 ZSU2}, enter: Area 4, must_enter: true}
      main body: {formations: [MRB1, MRB2, AA], without: ZSU1 ZSU2, enter: Area 4, arrives: "09:40", must_enter: true}
  outcome: # ours: the source asks for half of a side's tanks
    otherwise: draw
    us:
      wins: [{exit: 3, through: south edge, types: [M1A1]}]
    soviet:
      wins: [{exit: 3, through: north edge, types: [T-80]}]
