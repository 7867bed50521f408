# Formations that any scenario may name. Where the rulebook gives no IDs, they are ours.
format: ty-env formations
version: 1
formations:
  Team Yankee tanks: {M1: Y66 Y55 Y21-Y24 Y31-Y34}
  Team Yankee mech: {M113: Y11-Y14, US infantry: Y11-Y14}
  Team Yankee antitank: {ITV: YT1 YT2}
  Team Bravo tanks: {M1: B11-B14}
  Team Bravo mech: {M113: B66 B21-B24, US infantry: B66 B21-B24}
  Team Bravo antitank: {ITV: BT1 BT2}
  Delta Company mech: {M113: D66 D11-D14 D21-D24, US infantry: D66 D11-D14 D21-D24}
  Delta Company antitank: {ITV: DT1 DT2}
  Scout platoon: {M3: S01-S05}

  Tank battalion: {T-72: 001 101-133 201-233 301-333}
  1st tank company: {T-72: 101-133}
  2nd tank company: {T-72: 201-233}
  3rd tank company: {T-72: 301-333}
  BTR company: {BTR: 401-433 402, Soviet infantry: 401-433, Grenade launcher: 402}
  BMP company: {BMP-1: 501-533, Soviet infantry: 501-533, BMP-2: 541 542}
