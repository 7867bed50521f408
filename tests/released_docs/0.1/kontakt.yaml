based_on: first_blood
packs: [fire_team]
unit_types:
  T-72: {gear: {reactive_armour: kontakt_5}}
  ITV: {gear: {warhead: tandem}}
