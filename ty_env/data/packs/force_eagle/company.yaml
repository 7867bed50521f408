# The six missions of the campaign, which can also be played alone.
# Values are the source's, with distances at 4/7, unless a comment says "ours".

c1:
  uses: [company]
  title: Movement to Contact
  goal: The US must destroy a rifle company and a tank company.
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
      wins: [{destroy: all, forces: [companies]}]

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
  goal: The Soviets must destroy 60% of the US vehicles, and take all that they have left off the north edge.
  us: {set_up: within 9 of 0918} # A31.15
  outcome:
    soviet:
      wins: [{destroy: 60%, only: vehicles}, {exit: survivors, through: north edge, only: ground}]

c5:
  uses: [company defense, both sheets]
  title: Defense in Sector
  goal: The Soviets must take half their T-80s off the north edge.
  us: {set_up: north of Hill 116} # B40
  outcome:
    soviet:
      wins: [{exit: 50%, through: north edge, types: [T-80]}]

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
      group: {formations: [Assistance Group]}
  outcome:
    otherwise: draw
    us:
      wins: [{exit: 50%, through: any edge, types: [M1A1, M2]}]
    soviet:
      wins: [{contain: 20%, through: any edge, types: [M1A1, M2]}]
