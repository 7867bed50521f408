# What the scenarios share. A scenario is laid over the parts that it `uses`, in their order.
# Values are the source's, with distances at 4/7, unless a comment says "ours".

Force Eagle:
  packs: [force_eagle]
  us: {edge: north}
  soviet: {edge: south}

# Ours: the sites of the improved positions, which the source prints on its map.
sheet A:
  uses: [Force Eagle]
  map: [sheet_a]
  zones:
    Israel: north of border
    Palestine: south of border
    Kefar Yeheani woods: within 1 of Kefar Yeheani
    mine line: 1022 1023 0924 0824 0724 0624 0623 0523 # A37.16 to A42.13 to A39.08
  soviet: {improved_positions: 1422 0326 1024}

sheet B:
  uses: [Force Eagle]
  map: [sheet_b]
  soviet: {improved_positions: 1209}

both sheets:
  uses: [sheet A]
  map: [sheet_a, sheet_b]
  soviet: {improved_positions: 1422 0326 1024 1239}

# Ours: how many aircraft can be over the map at once.
jets:
  us:
    forces:
      jets: {units: {A-10: HOG1 HOG2, F-16: VIPER1 VIPER2}}
  soviet:
    forces:
      jets: {units: {SU-25: FROG1 FROG2}}

# Ours: the shifts, and the reach of each calibre's light.
guns:
  us:
    park:
      105mm: {shift: -1, light: 3}
      155mm: {light: 5, light_turns: 2}
      MLRS: {shift: 1}
  soviet:
    park:
      122mm: {batteries: 7, light: 3}

full US ammunition:
  us:
    park:
      105mm: {salvoes: {he: 45, smoke: 18, illumination: 4, icm: 20}}
      155mm: {salvoes: {he: 18, smoke: 15, illumination: 5, dpicm: 20, chemical: 10, copperhead: 4, fascam: 3}}
      MLRS: {salvoes: {dpicm: 9}}

full Soviet ammunition:
  soviet:
    park:
      122mm: {salvoes: {he: 95, smoke: 40, illumination: 10, icm: 35, chemical: 25}}

border police:
  border_station: Border station
  unit_types:
    Truck: {gear: {police: true}}
  soviet:
    forces:
      police: {formations: [Border police], set_up: within 1 of Border station, preparation: 6}

rangers:
  us:
    forces:
      rangers: {formations: [Rangers], enter: US box, loading: on foot, preparation: 2, rangers: true}
    air:
      airborne: {forces: [rangers], light_transports: 9, heavy_transports: 3}

# Teaching scenarios

teaching:
  uses: [sheet A]
  start: "0800"
  attacker: us
  sets_up_first: us
  options: {order_delay: false, weather: clear}

teaching US guns:
  us:
    park:
      155mm: {salvoes: {he: 10, smoke: 5, dpicm: 3, chemical: 3, copperhead: 1, fascam: 1}}

teaching Soviet guns:
  soviet:
    park:
      122mm: {batteries: 2, salvoes: {he: 20, smoke: 10, icm: 5, chemical: 10}}

# Historical scenarios

historical:
  uses: [jets, guns]
  attacker: us
  us: {box: US box}
  soviet: {box: Soviet box, dug_in: true}

before the air release:
  us:
    air: {release: rolled}

war on sheet A:
  uses: [sheet A, historical]
  zones: {US box: Area 1, Soviet box: Area 3}
  soviet: {set_up: Palestine}

war on sheet B:
  uses: [sheet B, historical]
  zones: {US box: north edge, Soviet box: Area 2}
  soviet: {set_up: anywhere}

war on both sheets:
  uses: [both sheets, historical]
  zones: {US box: Area 1, Soviet box: Area 2 or Area 3}
  soviet: {set_up: Palestine}

# Ours: the source's lists for the US stop short in h3 and h5.
initial attack:
  us:
    forces:
      teams: {formations: [A Company, B Company, 1/C, 1/D, Scout, Mortar]}

morning ammunition:
  us:
    park:
      105mm: {salvoes: {he: 5, smoke: 2, icm: 2}}
      155mm: {salvoes: {he: 2, smoke: 2, dpicm: 2, chemical: 10}}
      MLRS: {salvoes: {dpicm: 1}}

second day:
  uses: [war on sheet B]
  gas_used: true
  zones: {Soviet box: Area 2 or north edge}
  us:
    dug_in: true
    forces:
      rangers: {formations: [A/2/75], units: {Stinger: RS1}, set_up: within 6 of 1425, rangers: true} # B42.24
      helicopters: {formations: [AH-64, UH-60], without: AH3-AH6, enter: US box}
  soviet:
    mines: {hidden: 10}

# Company missions. Played alone they have the balanced team; the campaign puts its own in `team`.

company:
  uses: [sheet A, jets]
  start: "0800"
  attacker: us
  us:
    forces:
      team:
        formations: [1/A, 2/A, 1/C, 2/C, 1/E, Scout, Mortar, AH-64, ADA]
        without: AH4-AH6 AD3 AD5
    park:
      155mm:
        batteries: 2
        light: 5
        light_turns: 2
        salvoes: {he: 14, smoke: 6, illumination: 3, dpicm: 15, chemical: 6, copperhead: 3, fascam: 2}
  soviet:
    park:
      122mm: {batteries: 3, light: 3, salvoes: {he: 60, smoke: 15, illumination: 2, icm: 20, chemical: 20}}

company attack:
  uses: [company]
  soviet:
    # A30.22, A36.16, A41.07 and A41.25
    set_up: within 3 of 1318 1021 0424 1524
    dug_in: true
    mines: {hidden: 15}
    forces:
      garrison:
        formations: [1/1]
        units: {BTR: X11 X12 AA1, AGS-17: X11, 120mm mortar: X12, SA-13: SA1, ZSU-23-4: ZSU1}
      Hind: {formations: [Hind], without: HD4-HD6}

company defense:
  uses: [company]
  turns: 14
  attacker: soviet
  us:
    dug_in: true
    mines: {hidden: 9} # ours: the source's 15 at 4/7, for belts of the same length
  soviet:
    forces:
      group: {formations: [Assistance Group], enter: south edge}
  outcome: {otherwise: us}

# NATO scenarios

NATO:
  uses: [Force Eagle, jets, guns, full US ammunition, full Soviet ammunition]
  map: [ardennes]
  start: "0500"
  # Ours: the weather, and a December night that fits the source's counts of turns.
  dawn: "0800"
  dusk: "1600"
  options: {weather: drawn, weather_stops_flight: true}
  gas_used: true

NATO defense:
  uses: [NATO]
  turns: 36
  attacker: soviet
  us:
    dug_in: true
    mines: {hidden: 14} # ours: the source's 25 at 4/7, for belts of the same length
  soviet:
    forces: # They "may enter", so none has to.
      vanguard: {formations: [Recon, Hind], enter: Soviet entry}
      1/T: {formations: [1/T], enter: Soviet entry, arrives: "06:00"}
      2/T: {formations: [2/T], enter: Soviet entry, arrives: "06:00"}
      3/T: {formations: [3/T], enter: Soviet entry, arrives: "06:00"}
      escort: {units: {ZSU-23-4: ZSU1 ZSU2}, enter: Soviet entry, arrives: "06:00"}
      main body: {formations: [MRB1, MRB2, AA], without: ZSU1 ZSU2, enter: Soviet entry, arrives: "07:00"}
  outcome: {otherwise: us}

defense in depth:
  uses: [NATO defense]
  goal: The Soviets win by taking 4 T-80s or 6 BMP-2s off the north edge by 14:00, and draw with any 2 vehicles.
  zones: {Soviet entry: Area 3 or Area 4 or Area 5}
  us:
    forces:
      task force: {formations: [Eagle assets, A Company, C Company, D Company, E Company]}
      helicopters: {formations: [AH-64, UH-60], without: AH5 AH6, enter: Hex A}
  soviet:
    entry_areas: [Area 3, Area 4, Area 5]
  outcome: # ours: the source asks for 8 T-80s or 12 BMP-2s, for a win and for a draw
    soviet:
      wins:
        - any:
            - {exit: 4, through: north edge, types: [T-80], by: "14:00"}
            - {exit: 6, through: north edge, types: [BMP-2], by: "14:00"}
      draws: [{exit: 2, through: north edge, only: vehicles}]

scout delay:
  uses: [defense in depth]
  us:
    set_up: Sheet A
    forces:
      task force: {without: S01-S03}
      scouts: {formations: [Scout], enter: Area 4 or Area 5, must_enter: true}
  soviet:
    forces:
      vanguard: {arrives: "06:00"}
      1/T: {arrives: "07:00"}
      2/T: {arrives: "07:00"}
      3/T: {arrives: "07:00"}
      escort: {arrives: "07:00"}
      main body: {arrives: "08:00"}
