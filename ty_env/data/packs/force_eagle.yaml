format: ty-env pack
version: 1
title: Force Eagle's War
about: Battalion battles by the clock, with airborne drops, air points, artillery parks and graded victory.
credit: Adapted from Force Eagle's War, by The Gamers.
