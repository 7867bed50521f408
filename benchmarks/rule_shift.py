"""Measures the baselines on the rule-shift suite, and rewrites their table in docs/benchmark.md.

    python benchmarks/rule_shift.py                       every column
    python benchmarks/rule_shift.py champion --games 10   only that agent's, with fewer games

Columns that are not measured again are kept, in rule_shift.json beside this file.
"""

import argparse
import json
import sys
from pathlib import Path

from baselines import cell, is_stale, measured, names, put_on_page, table

from ty_agents.arena.suites import SUITES
from ty_env.files import write_atomically

STORE = Path(__file__).with_suffix(".json")
SUITE = "rule-shift-v1"
OPPONENTS = {"doctrine": "greedy", "champion:1": "doctrine", "champion": "doctrine"}


def publish(store):
    store = {agent: store[agent] for agent in OPPONENTS if agent in store}
    write_atomically(STORE, json.dumps(store, indent=1) + "\n")

    headings = ["Track", *(" against ".join(names(match)) for match in store.values())]
    rows = [
        [f"`{track}`", *(cell(match["tallies"][track]) for match in store.values())]
        for track in SUITES[SUITE].tracks
    ]
    return put_on_page("rule shift", f"\n{table(headings, rows)}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="*", help=", ".join(OPPONENTS))
    parser.add_argument("--games", type=int, help="for each battle")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    if unknown := set(given.agents) - OPPONENTS.keys():
        parser.error(f"no column for {min(unknown)}")
    store = json.loads(STORE.read_text(encoding="utf-8")) if STORE.exists() else {}
    for agent in given.agents or OPPONENTS:
        match = measured(
            agent, OPPONENTS[agent], {"suite": SUITE, "games": given.games, "workers": given.workers}
        )
        store[agent] = match | {"tallies": {track: match["tallies"][track] for track in SUITES[SUITE].tracks}}
        text = publish(store)
    print(text)
    for agent in (agent for agent, match in store.items() if is_stale(match["versions"])):
        print(f"{agent} was measured on other rules or data: measure it again", file=sys.stderr)


if __name__ == "__main__":
    main()
