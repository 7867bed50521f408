# The six missions of the campaign, which can also be played alone.
# Values are the source's, with distances at 4/7, unless a comment says "ours".

c1:
  uses: [company]
  title: Movement to Contact
  goal: The US must destroy half of a rifle company and a tank company.
  turns: 7
  us:
    forces:
      team: {enter: north edge, must_enter: true}
  soviet:
    forces:
      companies: {formations: [1/1, 3/T], enter: south edge, must_enter: true}
      support:
        units: {BTR: X11 X12 AA1 AA2, AGS-17: X11, 120mm mortar: X12, SA-13: SA1 SA2, ZSU-23-4: ZSU1}
        enter: south edge
        must_enter: true
      Hind: {formations: [Hind], without: HD4-HD6, enter: south edge, must_enter: true}
  outcome:
    otherwise: soviet
    us:
      wins: [{destroy: 50%, forces: [companies]}] # ours: the source asks for all

c2:
  uses: [company attack]
  title: Deliberate Attack
  goal: The side that is alone in both Al Hamidiya and Al Murassas at the end wins.
  turns: 7
  us:
    forces:
      team: {enter: north edge, must_enter: true}
  outcome:
    otherwise: draw
    us:
      wins: [{hold: Al Hamidiya}, {hold: Al Murassas}]
    soviet:
      wins: [{hold: Al Hamidiya}, {hold: Al Murassas}]

c3:
  uses: [company attack]
  title: Night Attack
  goal: The side that is alone in Al Hamidiya at the end wins.
  start: "2300"
  turns: 5
  us: {set_up: Israel} # ours: the source also lets units enter by the north edge
  outcome:
    otherwise: draw
    us:
      wins: [{hold: Al Hamidiya}]
    soviet:
      wins: [{hold: Al Hamidiya}]

c4:
  uses: [company defense]
  title: Battle Position Defense
  goal: The Soviets must destroy 60% of the US vehicles, and take a quarter of their own off the north edge.
  us: {set_up: within 9 of 0918} # A31.15
  outcome:
    soviet:
      wins:
        - {destroy: 60%, only: vehicles}
        - {exit: 25%, through: north edge, only: vehicles} # ours: the source asks for all that are left

c5:
  uses: [company defense, both sheets]
  title: Defense in Sector
  goal: The Soviets must take a third of their T-80s off the north edge.
  turns: 18 # ours: the source has 14
  us: {set_up: north of Hill 116} # B40
  outcome:
    soviet:
      wins: [{exit: 33%, through: north edge, types: [T-80]}] # ours: the source asks for half

c6:
  uses: [company]
  title: Breakout from an Encircled Position
  goal: The US wins if half its M1A1s and M2s leave by any edge, and loses if no more than a fifth do.
  turns: 7
  zones:
    any edge: north edge or east edge or south edge or west edge
  us: {set_up: within 5 of 1018} # A30.16
  soviet:
    set_up: 9 or more from 1018
    forces:
      # Ours: the source sets up the whole group round the US, which then cannot outlive turn 1.
      cordon: {formations: [Recon, 1/1]}
      group:
        formations: [AA, Hind, T-80 battalion, MRB1 assets, 2/1, 3/1, MRB2]
        enter: any edge
        arrives: 5
  outcome:
    otherwise: draw
    us:
      wins: [{exit: 50%, through: any edge, types: [M1A1, M2]}]
    soviet:
      wins: [{contain: 20%, through: any edge, types: [M1A1, M2]}]
