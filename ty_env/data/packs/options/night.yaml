house: {recce_spotting: true}
firefight: {night_vision: true, illumination: true, flares: true, thermal_sights: firefight, direct_smoke: true}
fire_team: {thermal_sights: fire_team, thermal_smoke: shifted, direct_smoke: true}
force_eagle: {clock: true, weather: hourly, illumination: true, thermal_sights: force_eagle}
