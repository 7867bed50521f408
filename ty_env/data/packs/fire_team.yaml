format: ty-env pack
version: 1
title: Fire Team
about: British forces, towing, reactive armour, tandem warheads, hit location and mine clearing.
credit: Adapted from a British expansion to West End Games' Fire Team.
