# HOUSE-9: where the house-rule sheet differs from the shipped values. Its other rows are those values.
format: ty-env units
version: 1
types:
  M3: {fan_sheet: {gun_range: 8}}
  M113: {fan_sheet: {gun_range: 4}}
  T-80: {fan_sheet: {gun_range: 16, restricted: true}}
  T-72: {fan_sheet: {restricted: true}}
  BMP-2: {fan_sheet: {gun: 3, gun_range: 8, missile: 22}}
  BTR: {fan_sheet: {gun_range: 8}}
  BRDM-2: {fan_sheet: {gun_range: 8}}
  BRDM-AT: {fan_sheet: {missile: 22}}
  Soviet infantry: {fan_sheet: {missile: 18, missile_range: 10, restricted: true}}
