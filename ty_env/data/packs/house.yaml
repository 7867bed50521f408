format: ty-env pack
version: 1
title: House rules
about: Dice pools for the combat table, a roll to hit, reconnaissance, and a unit sheet of its own.
credit: Adapted from a fan's house-rule sheet for Team Yankee.
options:
  unit_roster: house
