# The teaching scenarios. Values are the source's, with distances at 4/7, unless a comment says "ours".
# The source makes artillery and the holding boxes optional. They are here only where a lesson needs them.

t1:
  uses: [teaching]
  title: Armor Fight
  goal: The US must take 4 M1A1s off the south edge, and the Soviets 2 T-80s off the north edge.
  turns: 7
  us:
    forces:
      tanks: {formations: [A Company], set_up: within 3 of Border station}
  soviet:
    forces:
      tanks: {formations: [1/T], set_up: within 3 of 0824} # A42.14
  outcome:
    otherwise: draw
    us:
      wins: [{exit: 4, through: south edge, types: [M1A1]}] # ours: the source asks for 6
    soviet:
      wins: [{exit: 2, through: north edge, types: [T-80]}] # ours: the source asks for 5

t2:
  uses: [teaching]
  title: A Mech Infantry Fight
  goal: The side that alone has units in Kefar Yeheani or its woods at the end wins.
  turns: 13
  us:
    forces:
      company: {formations: [C Company], set_up: within 6 of Border station}
  soviet:
    forces:
      # Ours: about as far from the village as the US. The source's A15.13 lies inside the US set-up.
      company: {formations: [1/1], set_up: within 3 of 1817}
  outcome:
    otherwise: draw
    us:
      wins: [{hold: Kefar Yeheani woods}]
    soviet:
      wins: [{hold: Kefar Yeheani woods}]

t3:
  uses: [teaching]
  title: An Armor Overrun
  goal: A tank platoon must destroy the police at the border station.
  turns: 4
  sets_up_first: soviet # ours, so that the tanks cannot crowd the police out of their hex
  border_station: Border station
  unit_types:
    Police: {troops_only: false}
  us:
    forces:
      tanks: {formations: [1/A], set_up: within 2 of 1203} # A4.20
  soviet:
    forces:
      police: {units: {Police: P11-P13}, set_up: Border station}
  outcome:
    otherwise: soviet
    us:
      wins: [{destroy: all}]

t4:
  uses: [teaching, teaching Soviet guns]
  title: Forward Observer
  goal: A Soviet observer must destroy a third of a company that cannot move.
  turns: 4
  attacker: soviet
  sets_up_first: soviet # ours, so that the company cannot crowd the observer out of his hex
  us:
    forces:
      company: {formations: [C Company], set_up: within 3 of Border station, immobile: true}
  soviet:
    forces:
      observer: {units: {Observer: FO1}, set_up: 1609, immobile: true, harmed_by: nothing} # A15.28
  outcome:
    otherwise: us
    soviet:
      wins: [{destroy: 33%}] # ours: the source asks for half

t5:
  uses: [teaching, teaching US guns, teaching Soviet guns]
  title: Minefield Assault a la Mech
  goal: The US must pass through the minefield, and be alone in 1018 at the end.
  turns: 13
  sets_up_first: soviet # ours
  zones:
    the belt: 1315 1215 1115 1016 0916 0816 # A25.22 to A27.14
  us:
    forces:
      companies: {formations: [C Company, D Company], set_up: within 6 of Border station}
  soviet:
    mines: {line: the belt}
    forces:
      company: {formations: [1/1], set_up: within 3 of 1018 except the belt} # A30.17
  outcome:
    otherwise: soviet
    us:
      wins: [{reach: the belt}, {hold: 1018}]

t6:
  uses: [teaching]
  title: Fighter Bombers
  goal: Four aircraft a turn win by destroying a tenth of a motor rifle battalion, and draw with 5 units.
  turns: 4
  concealment: false # ours: the US has nobody to find its targets
  us:
    forces:
      jets: {units: {F-16: VIPER1-VIPER3, A-10: HOG1}}
      # Ours, since a side needs a ground unit.
      observer: {units: {Observer: FO1}, set_up: 1609, immobile: true, harmed_by: nothing}
    air: {sorties: every_turn}
  soviet:
    forces:
      battalion: {formations: [MRB1], set_up: not 1609}
  outcome:
    otherwise: soviet
    us:
      wins: [{destroy: 10%}] # ours: the source asks for half
      draws: [{destroy: 5}] # ours

t7:
  uses: [teaching, border police, rangers]
  title: Airborne Assault
  goal: The rangers must jump, and hold the border station at the end.
  turns: 13
  zones: {US box: Area 1}
  us:
    box: US box
    air:
      airborne: {jump_only: true}
  soviet:
    forces:
      company: {formations: [1/1], set_up: within 3 of 0927} # A46.15
  outcome:
    otherwise: soviet
    us:
      wins: [{hold: Border station}]

t8:
  uses: [teaching, jets, teaching US guns, teaching Soviet guns]
  title: The Sky's the Limit
  goal: The side that destroys the greater share of the other wins.
  turns: 13
  us:
    box: Area 1
    forces:
      team: {formations: [A Company, C Company, Eagle assets], set_up: within 6 of 1203} # A4.20
      helicopters: {formations: [AH-64, UH-60]}
  soviet:
    box: Area 3
    forces:
      battalion: {formations: [MRB1, 1/T], set_up: within 6 of 1230} # A53.20
      Hind: {formations: [Hind]}
  outcome: # ours: the source gives the game to whoever has more fun
    otherwise: draw
    us:
      wins: [{destroy: more}]
    soviet:
      wins: [{destroy: more}]
