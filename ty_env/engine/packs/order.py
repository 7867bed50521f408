"""The order in which each hook runs its extensions.

The order is part of the rules: one extension adjusts what the last one gave, and some roll dice.
"""

from collections.abc import Callable
from typing import Any

from ty_env.engine.packs import features as pack_features
from ty_env.engine.packs.air import advice as air_advice
from ty_env.engine.packs.air import clocks, drops, flak, passes, points, raids, sticks
from ty_env.engine.packs.gunnery import ammunition, follow_up, guns, hits, rounds, warheads, wounds
from ty_env.engine.packs.gunnery import features as gunnery_features
from ty_env.engine.packs.night import choices, flares, light, shapes, smoke, vision, weather
from ty_env.engine.packs.night import features as night_features
from ty_env.engine.packs.operations import (
    arrivals,
    boxes,
    deployment,
    forces,
    intents,
    measures,
    steering,
    transfer,
)
from ty_env.engine.packs.support import barriers, fieldworks, house, mines, missions, park
from ty_env.engine.packs.troops import advice as troops_advice
from ty_env.engine.packs.troops import (
    battle_speed,
    carrying,
    defilade,
    mounted_fire,
    panic,
    quality,
    riders,
    weapon_teams,
)

# fmt: off
ORDER: dict[str, tuple[Callable[..., Any], ...]] = {
    "adjust_arrival": (clocks.need_no_roll, points.wait_for_a_call),
    "on_overflight": (flak.fire_at_aircraft, passes.search_cover),
    "resolve_air_attack": (passes.spend_fires, passes.strafe_three_vehicles),
    "on_pass_end": (passes.clear_fires, points.fly_one_pass),
    "adjust_salvoes": (missions.withhold_gas, park.fire_own_stock),
    "on_covered": (house.note_whose_fire, mines.mine_afresh),
    "adjust_shelling": (house.shell_with_dice, park.weigh_by_calibre),
    "on_pause": (
        follow_up.offer_follow_up, transfer.offer_transfer, points.ask_for_bids, flares.offer_ground_flares,
        arrivals.ask_for_area, deployment.ask_for_ambush, mines.ask_for_dummy, raids.ask_about_raid,
    ),
    "on_list_verbs": (
        arrivals.keep_to_timetable, boxes.list_box_verbs, clocks.hold_back, points.offer_call,
        sticks.offer_drop, rounds.offer_rounds, choices.offer_devices, smoke.offer_smoke_screen,
        barriers.offer_bridging, fieldworks.offer_fieldwork, missions.offer_blind_plot, park.offer_guns,
        battle_speed.offer_battle_speed, quality.offer_hooah, weapon_teams.offer_weapon_team,
        panic.move_bolters_first,
    ),
    "on_verb": (
        points.call_air, sticks.give_drop_order, rounds.load_round, choices.ask_for_user,
        smoke.lay_smoke_screen, boxes.play_box_verb, barriers.ask_for_wadi, fieldworks.ask_for_site,
        missions.plot_or_illuminate, park.ask_for_calibre, battle_speed.go_to_battle_speed,
        quality.call_hooah, weapon_teams.move_weapon_team,
    ),
    "on_list_answers": (
        points.list_points, raids.list_raid, sticks.list_loading, follow_up.list_follow_ups,
        choices.list_device_answers, flares.list_flare_sites, arrivals.list_areas, deployment.list_lairs,
        transfer.list_transfer, barriers.list_wadis, fieldworks.list_sites, mines.list_own_fields,
        missions.list_blind_plots, park.list_calibres,
    ),
    "on_answer": (
        points.spend_points, raids.answer_raid, sticks.load_transport, follow_up.follow_up,
        choices.take_device_answer, flares.lay_ground_flare, arrivals.choose_area, deployment.ambush,
        transfer.transfer, barriers.lay_or_lift, fieldworks.do_fieldwork, mines.choose_dummy,
        missions.plot_blind, park.choose_calibre,
    ),
    "question_fits": (
        points.points_question_fits, raids.raid_fits, sticks.loading_question_fits, follow_up.follow_up_fits,
        choices.device_question_fits, flares.site_question_fits, arrivals.area_fits, deployment.ambush_fits,
        transfer.transfer_fits, barriers.wadi_question_fits, fieldworks.site_question_fits,
        mines.dummy_question_fits, missions.blind_question_fits, park.calibre_question_fits,
    ),
    "on_write_globals": (
        intents.write_pursuit, pack_features.write_options, gunnery_features.write_stocks,
        night_features.write_conditions, boxes.write_boxed, troops_advice.write_troop_features,
        pack_features.bound_globals,
    ),
    "on_write_unit": (gunnery_features.write_wounds, night_features.write_shape, pack_features.bound_unit),
    "on_write_cells": (pack_features.write_tokens, night_features.write_lights, barriers.write_barriers),
    "on_write_action": (
        air_advice.weigh_drop, air_advice.weigh_pass, air_advice.weigh_points, gunnery_features.write_firer,
        gunnery_features.write_follow_up, gunnery_features.write_round, night_features.write_device_merit,
        arrivals.weigh_area, boxes.weigh_orders, deployment.weigh_lair, transfer.weigh_transfer,
        barriers.weigh_bridges, fieldworks.weigh_fieldwork, mines.weigh_dummy, missions.weigh_blind_plot,
        park.weigh_calibre, troops_advice.weigh_troop_verbs, pack_features.bound_action,
    ),
    "on_scored": (
        air_advice.fly_while_there_is_time, gunnery_features.steer_shots, steering.press_on,
        steering.seek_overrun, fieldworks.bring_up_clearers, troops_advice.steer_troops,
        steering.keep_own_roads_open,
    ),
    "adjust_weapons": (
        quality.fire_after_moving, mounted_fire.arm_passengers, flak.add_flak, flak.fire_flak_once,
        fieldworks.hold_fire_at_work, weather.silence_the_grounded, follow_up.ready_follow_up,
        ammunition.count_rounds, ammunition.halt_to_guide, ammunition.wait_for_setup,
        rounds.fire_what_is_loaded, weapon_teams.withhold_guns, wounds.silence,
        battle_speed.hold_fire_at_speed, panic.silence_panicked,
    ),
    "adjust_missile": (ammunition.count_missiles, weapon_teams.withhold_missile),
    "adjust_view": (follow_up.look_over_hills, flak.seek_beyond_sight),
    "adjust_line": (warheads.fly_over_friends, flak.open_seekers_line, follow_up.fly_over_hills),
    "adjust_rating": (guns.rate_gun, ammunition.gather_missile, guns.rate_bunker_shot),
    "adjust_shelter": (
        defilade.shelter_in_defilade, quality.deny_police_trenches, guns.lob_over, guns.breach_bunker,
        riders.expose_riders,
    ),
    "adjust_attack": (
        follow_up.rate_roof_gun, riders.aim_at_riders, ammunition.count_rockets, guns.keep_to_the_front,
        guns.need_a_bunker, smoke.blind_moving_troops, vision.attack_in_the_dark,
        mounted_fire.halve_passengers,
    ),
    "adjust_defense": (warheads.strike_the_roof, riders.defend_as_riders),
    "adjust_shift": (
        guns.shake_the_aim, hits.aid_missiles, smoke.shift_through_smoke, vision.shift_in_the_dark,
        mines.fire_on_roller, missions.ignore_gas,
    ),
    "adjust_column": (
        follow_up.guide_blind, flak.flak_column, warheads.chase_helicopter, rounds.fix_the_odds,
        hits.pool_fixed_odds, forces.forbid_shot, panic.spoil_panicked_shot,
    ),
    "adjust_chances": (hits.weigh_hits, flak.flak_chances, hits.weigh_wounds),
    "adjust_victim": (warheads.divert, riders.fall_on_riders),
    "on_resolved": (ammunition.deplete, ammunition.spend),
    "on_fired": (
        flak.note_air_fire, rounds.spend_round, vision.show_the_flash, mounted_fire.expose_carrier,
        panic.check_firer,
    ),
    "resolve_shot": (flak.shoot_at_helicopter, hits.roll_to_hit, rounds.burst, hits.resolve_on_armour),
    "adjust_result": (
        panic.note_attack, quality.shrug_off_pin, quality.spare_pinned_freight, wounds.finish_the_wounded,
        forces.shrug_off, riders.shake_off_riders,
    ),
    "resolve_mines": (
        mines.try_the_field, mines.roll_a_lane, fieldworks.enter_to_sweep, mines.strike_surely,
        house.mine_with_dice,
    ),
    "adjust_mobility": (
        quality.move_after_firing, ammunition.stay_to_guide, forces.hold_still, panic.hold_frozen,
        riders.hold_stalled_tank, weapon_teams.wait_for_crew, wounds.stand_fast,
    ),
    "adjust_step": (
        barriers.start_from_the_ground, weather.slow_by_the_ground, mines.keep_to_the_lane,
        quality.keep_to_the_beat, barriers.cross_barrier,
    ),
    "on_activated": (warheads.forget_heading, panic.bolt_again),
    "on_entered": (
        warheads.note_heading, flares.trip_flare, arrivals.disclose_area, boxes.leave_box,
        measures.note_reach, defilade.leave_defilade, panic.note_move, forces.overrun,
    ),
    "adjust_pivot": (panic.keep_panicked_facing, wounds.keep_facing),
    "on_redact": (
        rounds.show_fired_rounds, warheads.hide_heading, flares.recall_own_offers, deployment.hide_ambush,
        fieldworks.hide_trenches, weapon_teams.remember_lost_teams,
    ),
    "on_sample": (
        carrying.seat_guessed_loads, clocks.guess_station_clocks, points.guess_points,
        ammunition.guess_stocks, rounds.guess_rounds, flares.guess_ground_flares, shapes.guess_shapes,
        arrivals.guess_area, boxes.guess_orders, measures.guess_reach, house.forget_landed_plots,
        mines.guess_dummies, missions.guess_observer, defilade.guess_defilade, quality.guess_urged,
        sticks.guess_drop, fieldworks.guess_trenches, park.guess_calibre,
    ),
    "adjust_horizon": (vision.darken, weather.cap_sight),
    "on_game_start": (
        weather.roll_opening_weather, clocks.set_station_clocks, points.lose_unflown_sorties,
        rounds.issue_rounds,
    ),
    "on_turn_start": (
        weather.change_weather, vision.follow_the_sun, flak.reload_flak, arrivals.roll_allegiance,
        boxes.count_down, fieldworks.dig_in, park.stand_by, defilade.start_in_defilade,
        points.open_the_air_war,
    ),
    "on_phase_start": (
        drops.make_drop, follow_up.clear_the_guns, fieldworks.sweep, quality.keep_pinned,
        weather.ground_aircraft,
    ),
    "on_player_turn_start": (shapes.peer_into_the_dark, quality.surrender, quality.urge_troops),
    "on_player_turn_end": (
        ammunition.pack_up, light.burn_down, fieldworks.down_tools, mines.search_for_mines,
        defilade.seek_defilade, quality.desert, quality.stop_urging, battle_speed.resume_usual_pace,
    ),
    "on_turn_end": (
        clocks.rest_parachutists, clocks.run_station_clocks, points.lose_unflown_sorties, ammunition.set_up,
        flares.make_ready_again, light.burn_down, panic.recover, measures.date_endings,
    ),
}
# fmt: on
"""By hook. One with a single extension needs no line."""
