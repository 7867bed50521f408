format: ty-env pack
version: 1
title: Firefight
about: Night devices, flares, weather, riders, defilade, ammunition, panic, fire teams and engineers.
credit: Adapted from Alan Arvold's additions to SPI's Firefight.
