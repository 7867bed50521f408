# Design-your-own (DYO-2 to DYO-9). Every figure is printed, but for the Copperhead's, which is from the errata.
format: ty-env prices
version: 1

budgets:
  seize_villages: {small: 60, medium: 120, large: 180}
  seize_hills: {small: 60, medium: 120, large: 180}
  break: {small: 60, medium: 120, large: 180}
  contain: {small: 40, medium: 80, large: 120}
  hold: {small: 30, medium: 60, large: 90}
  delay: {small: 20, medium: 40, large: 60}

qualities: # in tenths
  fair: {cost: 8, hesitation: 2, breaking: 4}
  good: {cost: 10, hesitation: 3, breaking: 6}
  excellent: {cost: 14, hesitation: 4, breaking: 8}

works: {entrenchments: 2, ditches: 3, minefields: 1, hidden_minefields: 3}
salvoes: {he: 1, smoke: 2, icmdp: 3, copperhead: 3, fascam: 6, chemical: 6}
first_battery: 10
further_battery: 3
roller: 2

lists:
  us:
    observer: FISTV
    rollers: {M1: M1 roller}
    offers:
      M1 platoon: {price: 20, type: M1, count: 4, headquarters: 2}
      Infantry platoon: {price: 7, type: US infantry, count: 4}
      M113 platoon: {price: 10, type: US infantry, count: 4, carrier: M113}
      M3 platoon: {price: 18, type: M3, count: 6}
      ITV section: {price: 6, type: ITV, count: 2, branch: section}
      Bridgelayer: {price: 5, type: AVLB, branch: engineer}
      AH-64: {price: 20, type: AH-64, branch: air}
      A-10: {price: 15, type: A-10, branch: air}
  soviet:
    observer: ACRV
    barred_salvoes: [copperhead, fascam]
    rollers: {T-62: T-62 roller, T-72: T-72-PT, T-72 reactive: T-72 reactive roller}
    offers:
      T-62 platoon: {price: 9, type: T-62, count: 3}
      T-72 platoon: {price: 12, type: T-72, count: 3}
      T-72 reactive platoon: {price: 18, type: T-72 reactive, count: 3}
      Infantry platoon: {price: 3, type: Soviet infantry, count: 3}
      BTR platoon: {price: 6, type: Soviet infantry, count: 3, carrier: BTR}
      BMP-1 platoon: {price: 9, type: Soviet infantry, count: 3, carrier: BMP-1}
      AT-4 platoon: {price: 6, type: AT-4, count: 3}
      AT-4 BTR platoon: {price: 9, type: AT-4, count: 3, carrier: BTR}
      BMP-2 platoon: {price: 6, type: BMP-2, count: 2}
      BRDM-AT section: {price: 6, type: BRDM-AT, count: 2, branch: section}
      ZSU-23-4: {price: 3, type: ZSU-23-4, branch: section}
      Bridgelayer: {price: 5, type: MTU, branch: engineer}
      Mi-24: {price: 20, type: Mi-24, branch: air}
      SU-25: {price: 10, type: SU-25, branch: air}
