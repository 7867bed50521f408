house: {strafe_vehicles: true}
fire_team: {air_defence: added}
force_eagle: {air_defence: replaces, air_points: true, airborne: true, station_time: true}
