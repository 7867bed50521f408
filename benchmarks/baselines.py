"""Measures the baselines on the standard suite, and rewrites their tables in docs/benchmark.md.

    python benchmarks/baselines.py                       every row
    python benchmarks/baselines.py champion --games 40   only that agent's rows, with fewer games

Rows that are not measured again are kept, in baselines.json beside this file.
"""

import argparse
import json
import re
import sys
from pathlib import Path

from ty_agents import evaluate
from ty_agents.cli.output import games_progress, with_interval
from ty_env import RULES_VERSION
from ty_env.content import EIGHT, load_battle
from ty_env.files import write_atomically

STORE = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[1] / "docs/benchmark.md"
SUITE = {"suite": "standard-v1"}
MATCHES = {
    ("greedy", "random"): SUITE,
    ("doctrine", "greedy"): SUITE,
    ("champion", "doctrine"): SUITE,
    ("search:50ms", "doctrine"): {"scenario": [1, 2, 4], "seed": 1987, "games": 40},
    ("doctrine", "doctrine"): {"suite": "standard-v1.eight", "side": "us"},
}
CONTEST = "doctrine against doctrine"


def measured(agent, opponent, terms):
    with games_progress() as progress:
        results = evaluate(agent, opponent, **terms, progress=progress)
    if results["incidents"]:
        sys.exit(f"a baseline forfeited: {results['incidents'][0]}")
    tallies = results["scenarios"] | results["tracks"] | {"all": results}
    kept = {name: {key: t[key] for key in ("games", "score", "interval")} for name, t in tallies.items()}
    shown = {name: tally for name, tally in kept.items() if not name.startswith("generated.")}
    return {"versions": results["versions"], "tallies": shown}


def table(headings, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def cell(tally):
    return f"{with_interval(tally)}, {tally['games']:,} games" if tally else ""


def scores(store):
    rows = []
    for name, match in store.items():
        agents = ["`{name}` ({version})".format(**each) for each in match["versions"]["agents"].values()]
        tallies = match["tallies"]
        numbers = ", ".join(str(n) for n, id in enumerate(EIGHT, 1) if id in tallies)
        eight = cell(tallies.get("eight")) or f"{cell(tallies['all'])}, on scenarios {numbers} only"
        rows += [[*agents, eight, cell(tallies.get("unseen"))]] * (name != CONTEST)
    return table(["Agent", "Opponent", "The eight", "Unseen battles"], rows)


def by_scenario(store):
    def figure(name, id):
        tally = store[name]["tallies"].get(id)
        if tally and name == CONTEST and load_battle(id).board.attacker:
            tally = {"score": 1 - tally["score"], "interval": [1 - end for end in tally["interval"][::-1]]}
        return "{:.2f} ({:.2f}-{:.2f})".format(tally["score"], *tally["interval"]) if tally else ""

    headings = ["Scenario", *("the attacker, doctrine on both sides" if n == CONTEST else n for n in store)]
    return table(headings, [[f"`{id}`", *(figure(name, id) for name in store)] for id in EIGHT])


def is_stale(versions):
    changed = any(load_battle(id).data_hash != data for id, data in versions["data"].items())
    return changed or versions["rules"] != RULES_VERSION


def put_on_page(mark, text):
    page, section = PAGE.read_text(encoding="utf-8"), rf"(?s)(?<=<!-- {mark} -->\n).*?(?=\n<!-- end -->)"
    write_atomically(PAGE, re.sub(section, lambda _: text, page))
    return text


def publish(store):
    store = {name: store[name] for name in map(" against ".join, MATCHES) if name in store}
    write_atomically(STORE, json.dumps(store, indent=1) + "\n")
    return put_on_page("baselines", f"\n{scores(store)}\n\n{by_scenario(store)}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="*", help="greedy, doctrine, champion or search")
    parser.add_argument("--games", type=int, help="for each scenario")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    chosen = [match for match in MATCHES if not given.agents or match[0].partition(":")[0] in given.agents]
    if not chosen:
        parser.error(f"no row for {' '.join(given.agents)}")
    store = json.loads(STORE.read_text(encoding="utf-8")) if STORE.exists() else {}
    for match in chosen:
        terms = MATCHES[match] | {"workers": given.workers} | ({"games": given.games} if given.games else {})
        store[" against ".join(match)] = measured(*match, terms)
        tables = publish(store)
    print(tables)
    for name in (name for name, match in store.items() if is_stale(match["versions"])):
        print(f"{name} was measured on other rules or data: measure it again", file=sys.stderr)


if __name__ == "__main__":
    main()
