based_on: first_blood
title: First Blood by night
night: true
variants:
  no_guns:
    us: {artillery: ~}
