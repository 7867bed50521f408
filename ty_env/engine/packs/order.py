"""The order in which each hook runs its extensions.

The order is part of the rules: one extension adjusts what the last one gave, and some roll dice. So even
where no comment gives a reason, a change of order may change seeded games.
"""

from collections.abc import Callable
from typing import Any

from ty_env.engine.packs import features as pack_features
from ty_env.engine.packs.air import drops, flak, passes, points, raids, station_time, sticks
from ty_env.engine.packs.air import features as air_features
from ty_env.engine.packs.gunnery import ammunition, follow_up, guns, hits, rounds, warheads, worth, wounds
from ty_env.engine.packs.gunnery import features as gunnery_features
from ty_env.engine.packs.night import devices, flares, light, shapes, smoke, vision, weather
from ty_env.engine.packs.night import features as night_features
from ty_env.engine.packs.operations import (
    arrivals,
    boxes,
    deployment,
    doctrine,
    forces,
    intents,
    measures,
    transfer,
)
from ty_env.engine.packs.support import barriers, fieldworks, house, mines, missions, park, trenches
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
from ty_env.engine.packs.troops import features as troops_features

# fmt: off
ORDER: dict[str, tuple[Callable[..., Any], ...]] = {
    "adjust_arrival": (station_time.arrive_without_roll, points.wait_for_a_call),
    # An aircraft that is driven off searches nothing.
    "on_overflight": (flak.fire_at_aircraft, passes.search_cover),
    "resolve_air_attack": (  # A sortie's own fires take the place of strafing.
        passes.spend_fires, passes.strafe_three_vehicles, riders.attack_riders_from_the_air,
    ),
    "on_pass_end": (passes.clear_fires, points.fly_one_pass),
    "adjust_salvoes": (missions.withhold_gas, park.limit_to_calibre_stock),
    "on_covered": (house.note_whose_fire, mines.reset_field_under_fascam),
    # The calibre shifts whichever column the dice rule gave.
    "adjust_shelling": (house.shell_with_dice, park.column_by_calibre),
    "on_pause": (  # The first to ask is answered first. A raid is offered last, once the bids are in.
        follow_up.offer_follow_up, transfer.offer_transfer, points.ask_for_bids, flares.offer_ground_flares,
        arrivals.ask_for_area, deployment.ask_for_ambush, mines.ask_for_dummy, raids.ask_about_raid,
    ),
    # The timetable rewrites the entry hexes, and a box may then replace them. Bolting replaces all.
    "on_list_verbs": (
        arrivals.keep_to_timetable, boxes.list_box_verbs, station_time.withhold_entry, points.offer_call,
        sticks.offer_drop, rounds.offer_rounds, devices.offer_devices, smoke.offer_smoke_screen,
        barriers.offer_bridging, fieldworks.offer_fieldwork, missions.offer_blind_plot, park.offer_guns,
        battle_speed.offer_battle_speed, quality.offer_hooah, weapon_teams.offer_weapon_team,
        panic.move_bolters_first,
    ),
    "on_verb": (
        points.call_air, sticks.give_drop_order, rounds.load_round, devices.ask_for_user,
        smoke.lay_smoke_screen, boxes.play_box_verb, barriers.ask_for_wadi, fieldworks.ask_for_site,
        missions.plot_or_illuminate, park.ask_for_calibre, battle_speed.go_to_battle_speed,
        quality.call_hooah, weapon_teams.move_weapon_team,
    ),
    "on_list_answers": (
        points.list_points, raids.list_raid, sticks.list_loading, follow_up.list_follow_ups,
        devices.list_device_answers, flares.list_flare_sites, arrivals.list_areas,
        deployment.list_ambush_hexes, transfer.list_transfer, barriers.list_wadis, fieldworks.list_sites,
        mines.list_own_fields, missions.list_blind_plots, park.list_calibres,
    ),
    "on_answer": (
        points.spend_points, raids.answer_raid, sticks.load_transport, follow_up.follow_up,
        devices.take_device_answer, flares.lay_ground_flare, arrivals.choose_area, deployment.ambush,
        transfer.transfer, barriers.lay_or_lift, fieldworks.do_fieldwork, mines.choose_dummy,
        missions.plot_blind, park.choose_calibre,
    ),
    "question_fits": (
        points.points_question_fits, raids.raid_fits, sticks.loading_question_fits, follow_up.follow_up_fits,
        devices.device_question_fits, flares.site_question_fits, arrivals.area_fits, deployment.ambush_fits,
        transfer.transfer_fits, barriers.wadi_question_fits, fieldworks.site_question_fits,
        mines.dummy_question_fits, missions.blind_question_fits, park.calibre_question_fits,
    ),
    "on_write_globals": (  # Here and in the next rows, bounds come last.
        intents.write_term_features, pack_features.write_options, gunnery_features.write_ammunition,
        night_features.write_conditions, boxes.write_boxed, troops_features.write_troop_features,
        pack_features.bound_globals,
    ),
    "on_write_unit": (gunnery_features.write_wounds, night_features.write_shape, pack_features.bound_unit),
    "on_write_cells": (pack_features.write_tokens, night_features.write_lights, barriers.write_barriers),
    "on_write_action": (
        air_features.weigh_drop, air_features.weigh_pass, air_features.weigh_points,
        gunnery_features.write_firer, gunnery_features.write_follow_up, gunnery_features.write_round,
        night_features.write_device_merit, arrivals.weigh_area, boxes.weigh_orders, deployment.weigh_ambush,
        transfer.weigh_transfer, barriers.weigh_bridges, fieldworks.weigh_fieldwork, mines.weigh_dummy,
        missions.weigh_blind_plot, park.weigh_calibre, troops_features.weigh_troop_verbs,
        pack_features.bound_action,
    ),
    "on_scored": (  # Later ones add to or overwrite the scores of earlier ones.
        air_features.prefer_flying, gunnery_features.score_special_shots, doctrine.score_progress,
        doctrine.seek_overrun, fieldworks.bring_up_clearers, troops_features.score_troop_moves,
        doctrine.keep_own_roads_open,
    ),
    "adjust_weapons": (  # Those that grant weapons come before those that take the same weapons away.
        quality.fire_after_moving, mounted_fire.arm_passengers, flak.add_flak, flak.fire_flak_once,
        fieldworks.hold_fire_at_work, weather.forbid_grounded_fire, follow_up.ready_follow_up,
        ammunition.count_rounds, ammunition.forbid_missile_after_move, ammunition.wait_for_setup,
        rounds.fire_what_is_loaded, weapon_teams.withhold_guns, wounds.forbid_damaged_fire,
        battle_speed.hold_fire_at_speed, panic.forbid_panicked_fire,
    ),
    "adjust_missile": (ammunition.count_missiles, weapon_teams.withhold_missile),
    "adjust_view": (follow_up.blind_view, flak.view_by_seeker),
    "adjust_line": (warheads.overflight_line, flak.open_seekers_line, follow_up.blind_line),
    # The gun's rating is worked out afresh, so it comes first.
    "adjust_rating": (guns.rate_gun, ammunition.apply_minimum_range, guns.rate_bunker_shot),
    "adjust_shelter": (  # Defilade grants shelter, and the rest deny it.
        defilade.shelter_in_defilade, quality.deny_police_trenches, guns.ignore_trenches,
        guns.breach_bunker, riders.expose_riders,
    ),
    "adjust_attack": (  # Rifles may still fire at riders. Then those that forbid a shot, and the halvings.
        ammunition.count_rockets, riders.aim_at_riders, follow_up.rate_roof_gun, guns.limit_gun_arc,
        guns.limit_bunker_shots, smoke.blind_moving_troops, vision.attack_in_the_dark,
        mounted_fire.halve_passengers,
    ),
    # Riders have their own defense, whatever the warhead.
    "adjust_defense": (warheads.roof_defense, riders.defend_as_riders),
    "adjust_shift": (
        guns.shift_if_moved, hits.shift_missiles_up, smoke.shift_through_smoke,
        vision.shift_in_the_dark, mines.fire_on_roller, missions.ignore_gas,
    ),
    # Those that set a column, then its conversion to a pool, then those that forbid the shot.
    "adjust_column": (
        follow_up.blind_column, flak.flak_column, warheads.anti_air_column,
        rounds.burst_column, hits.pool_fixed_odds, forces.forbid_shot, panic.spoil_panicked_shot,
    ),
    # Flak replaces the chances to hit, and earlier damage applies to both.
    "adjust_chances": (riders.chances_on_riders, hits.chances_to_hit, flak.flak_chances, hits.damaged_odds),
    "replace_worth": (worth.estimate_worth, flak.flak_worth),
    # A diverted missile has its new victim before riders are looked for.
    "adjust_victim": (warheads.divert_overflight_missile, riders.fall_on_riders),
    "on_resolved": (ammunition.roll_depletion, ammunition.spend_ammunition),
    "on_fired": (
        flak.note_air_fire, rounds.spend_round, vision.mark_muzzle_flash, mounted_fire.expose_carrier,
        panic.check_firer,
    ),
    "resolve_shot": (  # Flak has its own roll. Any other shot must hit before it bursts or meets armour.
        flak.shoot_at_helicopter, hits.roll_to_hit, rounds.resolve_special_round, hits.resolve_on_armour,
    ),
    "adjust_result": (  # Results are softened before they are worsened, and riders fall off by the final one.
        panic.note_attack, quality.shrug_off_pin, quality.spare_pinned_freight,
        wounds.destroy_if_damaged_again, forces.ignore_result_if_immune, riders.shake_off_riders,
    ),
    "resolve_mines": (  # A dummy field harms nobody, and clearers are spared before any damage is dealt.
        mines.check_for_dummy_field, mines.roll_a_lane, fieldworks.enter_to_sweep, mines.damage_without_roll,
        house.mine_with_dice,
    ),
    "adjust_mobility": (  # The one that frees a unit comes before those that hold it.
        quality.move_after_firing, ammunition.forbid_move_after_missile, forces.forbid_immobile_move,
        panic.hold_frozen, riders.hold_stalled_tank, weapon_teams.wait_for_crew,
        wounds.immobilise_damaged_hull,
    ),
    # A barrier's detour is undone first, and its crossing is priced last, from the final cost.
    "adjust_step": (
        barriers.undo_detour_cost, weather.add_ground_cost, mines.keep_to_the_lane,
        quality.keep_police_near_station, barriers.cross_barrier,
    ),
    # A bolt starts the unit moving, so it comes last.
    "on_activated": (warheads.forget_heading, panic.bolt_again),
    "on_entered": (  # An overrun may destroy units, so it comes last.
        warheads.note_heading, flares.trip_flare, arrivals.disclose_area, boxes.leave_box,
        measures.note_reach, defilade.leave_defilade, panic.note_move, forces.overrun,
    ),
    "adjust_pivot": (panic.keep_panicked_facing, wounds.forbid_damaged_pivot),
    "on_redact": (
        rounds.show_fired_rounds, warheads.hide_heading, flares.recall_own_offers, deployment.hide_ambush,
        trenches.hide_trenches, weapon_teams.remember_lost_teams,
    ),
    "on_sample": (  # Passengers are seated first, since other guesses ask where units are.
        carrying.seat_guessed_loads, station_time.guess_station_clocks, points.guess_points,
        ammunition.guess_stocks, rounds.roll_rounds, flares.guess_ground_flares, shapes.guess_shapes,
        arrivals.guess_area, boxes.guess_orders, measures.guess_reach, house.forget_landed_plots,
        mines.guess_dummies, missions.guess_observer, defilade.guess_defilade, quality.guess_urged,
        sticks.guess_drop, trenches.guess_trenches, park.guess_calibre,
    ),
    "adjust_horizon": (vision.limit_sight_at_night, weather.cap_sight),
    "on_game_start": (
        weather.roll_opening_weather, station_time.set_station_clocks, points.lose_unflown_sorties,
        rounds.issue_rounds,
    ),
    "on_turn_start": (  # The weather changes first, since sorties depend on it.
        weather.change_weather, vision.change_daylight, flak.reload_flak, arrivals.roll_allegiance,
        boxes.count_down_orders, trenches.dig_in, park.reset_batteries, defilade.start_in_defilade,
        points.start_air_turn,
    ),
    "on_phase_start": (  # Parachutists land before anything else is done in the phase.
        drops.make_drop, follow_up.reset_firing_state, fieldworks.sweep, quality.keep_pinned,
        weather.ground_aircraft,
    ),
    "on_player_turn_start": (shapes.update_shapes, quality.surrender, quality.urge_troops),
    "on_player_turn_end": (
        ammunition.restart_setup_time, light.burn_down, fieldworks.end_fieldwork, mines.search_for_mines,
        defilade.seek_defilade, quality.desert, quality.stop_urging, battle_speed.resume_usual_pace,
    ),
    "on_turn_end": (  # Exits and losses are dated last, after a helicopter may have been lost.
        station_time.rest_parachutists, station_time.run_station_clocks, points.lose_unflown_sorties,
        ammunition.count_down_setup_time, flares.reset_devices, light.burn_down, panic.recover,
        measures.record_exit_turns,
    ),
}
# fmt: on
"""By hook. One with a single extension needs no line."""
