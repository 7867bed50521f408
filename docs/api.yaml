# What api.md shows, in order: each name with its members. `python docs/make_api.py` writes the page.
# A class that users meet but never import has a title, and its path under `of`.
Environments:
  ty_env.env: {also: ty_env.team_yankee_v0.env}
  The PettingZoo environment:
    of: ty_env.TeamYankeeEnv
    members: reset step observe action_space rewards render_mode game layout delegate
  ty_env/TeamYankee-v0: reset step action_masks set_opponent action_space game layout delegate
  gymnasium.make_vec: {of: ty_env.envs.vector.BatchVectorEnv, id: ty_env/TeamYankee-v0}
  ty_env.parallel_env: reset step state action_space agents possible_agents state_space action_names feature_names platoons game
  ty_env.Batch: reset step random_actions scripted_actions seat assign view from_games scenarios layout
  ty_env.Step: >-
    rewards done to_act turn scenario globals units action_ids action_rows offsets planes action_units action_hexes
Games and views:
  ty_env.Game: >-
    scenario turn to_act result legal_actions describe apply forfeit view clone playout digest replay save load
    from_dict
  ty_env.View: >-
    side scenario turn phase decision legal_actions action_mask describe order action events platoons text features
    action_targets observation to_dict from_dict key sample
  ty_env.Result: winner reason turn ending points grades
  ty_env.Features: globals units action_ids action_rows
  ty_env.GameRecord: load frames scenario title players result rules_version data_hash
  ty_env.Frame: position events step
  ty_env.briefing:
  ty_env.odds:
  ty_env.position_schema:
  ty_env.IllegalAction:
  ty_env.ContentError:
  ty_env.RULES_VERSION: {of: ty_env.versions.RULES_VERSION}
Agents:
  ty_agents.load:
  ty_agents.Agent: act
  A loaded bot: {of: ty_agents.bots.bot.Bot, members: act assess assess_many}
  ty_env.Commander: {also: ty_agents.Commander, members: reset see order support act orders delegated_decisions}
Evaluation:
  ty_agents.evaluate:
  ty_agents.compare:
  ty_agents.tournament:
  ty_agents.arena.suites.SUITES:
  A suite: {of: ty_agents.arena.suites.Suite, members: tracks}
  A track: {of: ty_agents.arena.suites.Track, members: scenarios}
Training and export:
  ty_agents.learn.recipe.read_recipe:
  A recipe: {of: ty_agents.learn.recipe.Recipe, members: with_workers}
  ty_agents.learn.training.train:
  ty_agents.learn.vec_env.BatchVecEnv:
  ty_agents.learn.policy.ScoringPolicy:
  ty_agents.learn.buffer.LegalRowsBuffer:
  ty_agents.from_sb3:
  ty_agents.from_torch:
  ty_agents.export.export:
  ty_agents.cluster.connected:
  ty_agents.learn.ray_workers.on_ray:
The campaign:
  ty_env.Campaign: missions_left begin finish resume grade losses save load
  ty_env/TeamYankeeCampaign-v0: >-
    reset step action_masks set_opponent action_space choices campaign campaign_features game layout delegate
Battles and maps:
  ty_env.content.load_battle:
  ty_env.content.rule_packs:
  ty_env.content.pack_options:
  ty_env.content.json_schemas:
  ty_env.content.landscape.landscape:
  A generated map: {of: ty_env.content.landscape.Map, members: name places to_document}
Pictures:
  ty_env.render.text:
  ty_env.render.svg:
  ty_env.render.pixels:
  ty_env.render.terrain_svg:
  ty_env.render.hex_centres:
  ty_env.render.Window: show close
OpenSpiel:
  ty_env.openspiel.BotAgent: reset
  ty_env.openspiel.PlayoutEvaluator: evaluate
