"""The figures of `planner` in docs/platoons.md: python benchmarks/planner.py [suite] [styles] [speed]"""

import sys
import time
from statistics import geometric_mean

import ty_env
from ty_agents import evaluate
from ty_agents.cli.output import with_interval
from ty_env.content import EIGHT
from ty_env.engine.entries import play_out
from ty_env.engine.jit import items
from ty_env.observations import per_thread
from ty_env.scripts import script_named, script_names, seats_for

STYLE_GAMES, STYLE_SEED, SPEED_GAMES = 30, 4100, 20


def suite():
    results = evaluate("planner", "doctrine", suite="standard-v1")
    for name, tally in (results["tracks"] | {name: results["scenarios"][name] for name in EIGHT}).items():
        print(f"| {name} | {with_interval(tally)} | {tally['games']:,} games |", flush=True)


def styles():
    pairs = [(name, "doctrine") for name in script_names() if name.startswith("planner:")]
    for agent, opponent in [*pairs, ("planner", "greedy")]:
        results = evaluate(agent, opponent, list(EIGHT), STYLE_GAMES, seed=STYLE_SEED)
        print(f"| {agent} | {opponent} | {with_interval(results)} | {results['games']} games |", flush=True)


def speed():
    """Each script plays both sides. They take turns, a game at a time, and CPU time is counted."""
    seats = {name: seats_for(script_named(name), script_named(name)) for name in ("planner", "doctrine")}
    ratios = []
    for scenario in (*EIGHT, *(f"generated.{size}.2" for size in ("small", "medium", "large"))):
        seconds, decisions = dict.fromkeys(seats, 0.0), dict.fromkeys(seats, 0)
        for seed in range(SPEED_GAMES):
            for name, table in seats.items():
                game, began = ty_env.Game(scenario, seed), time.process_time()
                arguments = items(table), items(per_thread.threat_maps.table), per_thread.scratch, seed
                decisions[name] += play_out(game._battle.addresses, game._record, *arguments)
                seconds[name] += time.process_time() - began
        games = seconds["doctrine"] / seconds["planner"]
        ratio = games * decisions["planner"] / decisions["doctrine"]
        ratios.append((ratio, games))
        print(f"| {scenario} | {ratio:.2f} of doctrine's decisions a second | {games:.2f} of its games |")
    print("| geometric mean | {:.2f} | {:.2f} |".format(*map(geometric_mean, zip(*ratios, strict=True))))


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (suite, styles, speed)}
    if unknown := set(sys.argv[1:]) - set(measures):
        sys.exit(f"there is no measure {min(unknown)}; choose from {', '.join(measures)}")
    for name in sys.argv[1:] or measures:
        measures[name]()
