# The order of battle of Force Eagle's War, under the source's names (FEW-15). The IDs are ours.
# A counter of the source is one unit, but a platoon of rangers or of police is three squads.
# A troop shares the ID of its carrier.
formations:
  Eagle HQ: {M2: HQ1 HQ2}
  AVLB: {AVLB: AVLB}
  FAADS: {ADATS: FA1 FA2, FOG-M: FA3}
  Mortar: {Mortar carrier: M01-M06}
  ADA: {Stinger: AD1 AD4 AD5, Towed 20mm: AD2 AD3, Hmmwv: AD1-AD3}
  Scout: {M3 roller: S01-S03, US infantry: S01-S03}
  AH-64: {AH-64: AH1-AH6}
  UH-60: {UH-60: UH1-UH6}
  A HQ: {M1A1: A66}
  1/A: {M1A1: A11-A14}
  2/A: {M1A1: A21-A23}
  3/A: {M1A1: A31-A33}
  B HQ: {M1A1: B66 B55}
  1/B: {M1A1: B11-B14}
  2/B: {M1A1: B21-B23}
  3/B: {M1A1: B31-B33}
  C HQ: {M2: C66}
  1/C: {M2: C11-C14, US infantry: C11-C14}
  2/C: {M2: C21-C24, US infantry: C21-C24}
  3/C: {M2: C31-C34, US infantry: C31-C33}
  D HQ: {M2: D66}
  1/D: {M2: D11-D14, US infantry: D11-D14}
  2/D: {M2: D21-D24, US infantry: D21-D24}
  3/D: {M2: D31-D34, US infantry: D31-D34}
  E HQ: {ITV: E66 E55}
  1/E: {ITV: E11-E13}
  2/E: {ITV: E21-E23}
  3/E: {ITV: E31-E33}

  Ranger assets: {Motorcycle: RM1, TOW Hmmwv: RT1-RT4, Stinger: RS1-RS3, 81mm mortar: RM81}
  A/2/75: {90mm team: RA90, 60mm mortar: RA60, Ranger: RA11-RA13 RA21-RA23 RA31-RA33}
  B/2/75: {90mm team: RB90, 60mm mortar: RB60, Ranger: RB11-RB13 RB21-RB23 RB31-RB33}
  C/2/75: {90mm team: RC90, 60mm mortar: RC60, Ranger: RC11-RC13 RC21-RC23 RC31-RC33}

  Recon: {BMP-2: RE1-RE3, BRDM-2: RE4-RE7}
  AA forward: {BTR: AA1, SA-13: SA1 SA2, ZSU-23-4: ZSU1 ZSU2}
  AA rear: {BTR: AA2 AA3, SA-13: SA3 SA4, ZSU-23-4: ZSU3 ZSU4}
  Hind: {Mi-24: HD1-HD6}
  1/T: {T-80: 101-132}
  2/T: {T-80: 201-233}
  3/T: {T-80: 301-333}
  MRB1 assets: {AGS-17: X11, 120mm mortar: X12, Sagger team: X13-X16, BMP-2: X10, BTR: X11-X14}
  1/1: {BMP-2: 401-433 402, Soviet infantry: 411-433, MG team: 441 442}
  2/1: {BMP-2: 501-522 531 532 502, Soviet infantry: 511-522 531 532, MG team: 541 542}
  3/1: {BMP-2: 601-622 602, Soviet infantry: 611-622, MG team: 641 642}
  MRB2 assets: {AGS-17: X21, 120mm mortar: X22, Sagger team: X23-X26, BTR: X21-X24}
  1/2: {BMP-2: 701-712 721 722 731 732 702, Soviet infantry: 711 712 721 722 731 732, MG team: 741 742}
  2/2: {BMP-2: 801-822 831 832 802, Soviet infantry: 811-822 831 832, MG team: 841 842}
  3/2: {BMP-2: 901-922 902, Soviet infantry: 911-922, MG team: 941 942}

  Border police: {Police: P11-P13 P21-P23, Truck: P01}

# Formations made of those listed before them.
groups:
  A Company: [A HQ, 1/A, 2/A, 3/A]
  B Company: [B HQ, 1/B, 2/B, 3/B]
  C Company: [C HQ, 1/C, 2/C, 3/C]
  D Company: [D HQ, 1/D, 2/D, 3/D]
  E Company: [E HQ, 1/E, 2/E, 3/E]
  Eagle assets: [Eagle HQ, AVLB, Mortar, ADA, Scout]
  Eagle companies: [A Company, B Company, C Company, D Company, E Company]
  Task Force Eagle: [Eagle assets, Eagle companies, AH-64, UH-60]
  Rangers: [Ranger assets, A/2/75, B/2/75, C/2/75]
  Team Charlie: [C Company, 3/A] # ours: the source names the team, but its list is missing
  AA: [AA forward, AA rear]
  T-80 battalion: [1/T, 2/T, 3/T]
  MRB1: [MRB1 assets, 1/1, 2/1, 3/1]
  MRB2: [MRB2 assets, 1/2, 2/2, 3/2]
  Assistance Group: [Recon, AA, Hind, T-80 battalion, MRB1, MRB2]

# The source's company and battalion vehicles lead. The other leaders are ours.
leaders:
  us:
    company: HQ1 A66 B66 C66 D66 E66 RA11 RB11 RC11
    executive: HQ2 B55 E55
    platoon: >-
      A11 A21 A31 B11 B21 B31 C11 C21 C31 D11 D21 D31 E11 E21 E31 S01 M01 AD1 RT1
      RA21 RA31 RB21 RB31 RC21 RC31
  soviet:
    battalion: X10 X21
    company: 101 201 301 401 402 501 502 601 602 701 702 801 802 901 902 RE1 ZSU1 ZSU3
