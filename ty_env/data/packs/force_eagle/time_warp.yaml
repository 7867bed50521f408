# The time-warp scenarios (FEW-37), as reinforcements for any host. The source's hosts belong to Bloody 110th.
# Ours: the turn of arrival, and entry by the side's own edge. A force whose side has no room for it all
# leaves its last formations behind.

options:
  timetable: true
  station_time: true
  onmap_mortars: true
  towing: true
  airlift: true
  soft_targets: true

warps:
  W1:
    title: Task Force Eagle to the Rescue
    army: us
    sides: {us: ~}
    formations: [Eagle companies, Eagle assets, AH-64, UH-60]
    arrives: 2
    uses: [guns, full US ammunition]
  W2:
    title: Soviets into Confusion
    army: soviet
    sides: {soviet: [1, 2, 3], us: [4, 5, 6]} # the faces of a die on which it joins each
    formations: [T-80 battalion, Recon, AA, Hind, MRB1, MRB2 assets, 1/2, 2/2, 3/2]
    arrives: 2
    uses: [guns, full Soviet ammunition]
  W3:
    title: Team Charlie Meets World War II
    army: us
    sides: {us: ~}
    formations: [Team Charlie]
    arrives: 2
