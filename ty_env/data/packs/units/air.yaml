format: ty-env units
version: 1
types:
  # FEW-27, with the source's ranges times 4/7
  Stinger: {gear: {flak_rating: 9, flak_range: 23, flak_sight: seeker}}
  SA-13: {gear: {flak_rating: 9, flak_range: 23, flak_sight: seeker}}
  ZSU-23-4: {gear: {flak_rating: 10, flak_range: 14}}
  Towed 20mm: {gear: {flak_rating: 10, flak_range: 14}}
  Vulcan: {gear: {flak_rating: 10, flak_range: 14}} # By analogy with the ZSU

  # FEW-17
  ADATS:
    gear:
      {flak_rating: 8, flak_range: 34, flak_sight: seeker, flak_rounds: 8, flak_uses_missiles: true, dual_fire: true}
  FOG-M: {gear: {flak_rating: 8, flak_range: 46, flak_sight: blind, flak_rounds: 12, flak_uses_missiles: true}}
  M3: {gear: {flak_rating: 10, flak_range: 9, flak_upgrade: true}}
  M1A1: {gear: {flak_rating: 10, flak_upgrade: true, flak_helicopters_only: true}}
  AH-64: {gear: {flak_rating: 9, flak_range: 23, flak_sight: seeker, flak_rounds: 1, flak_upgrade: true}}

  # FT-5. The Rapier's figures are ours
  FV 432: {gear: {flak_rating: 11, flak_range: 3}}
  Rapier: {gear: {flak_rating: 8, flak_range: 34, flak_sight: seeker}}

  # FEW-33
  A-10: {gear: {sortie_fires: 6, area_fire: 10, kill_roll: 7}}
  F-16: {gear: {sortie_fires: 2, area_fire: 10, kill_roll: 9}}
  SU-25: {gear: {sortie_fires: 2, area_fire: 7, kill_roll: 8}}

  # FEW-5
  Motorcycle: {gear: {drops_as_troop: true}}
