"""Measures the baselines on the standard suites, and rewrites their tables in docs/benchmark.md.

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
from ty_agents.cli.output import games_progress
from ty_agents.panel import MEMBERS
from ty_env import RULES_VERSION
from ty_env.content import EIGHT, load_battle
from ty_env.files import write_atomically

STORE = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[1] / "docs/benchmark.md"
AGAINST_PANEL = [("doctrine", "panel"), ("champion:1", "panel"), ("champion", "panel")]
AGAINST_ONE = [
    ("greedy", "random"),
    ("doctrine", "greedy"),
    ("champion:1", "doctrine"),
    ("champion", "doctrine"),
    ("champion", "greedy"),
    ("champion", "champion:1"),
]
AGAINST_ITSELF = [("doctrine", "doctrine"), ("champion", "champion")]
MATCHES = (
    {match: {"suite": "standard-v2"} for match in AGAINST_PANEL}
    | {match: {"suite": "standard-v1"} for match in AGAINST_ONE}
    | {match: {"suite": "standard-v1.eight", "side": "us"} for match in AGAINST_ITSELF}
)


def measured(agent, opponent, terms):
    with games_progress() as progress:
        results = evaluate(agent, opponent, **terms, progress=progress)
    if results["incidents"]:
        sys.exit(f"a baseline forfeited: {results['incidents'][0]}")
    tallies = results["scenarios"] | results["tracks"] | results["sides"] | {"all": results}
    for name, member in results.get("opponents", {}).items():
        tallies |= {name: member} | {f"{name} {track}": each for track, each in member["tracks"].items()}
    kept = {name: {key: t[key] for key in ("games", "score", "interval")} for name, t in tallies.items()}
    shown = {name: tally for name, tally in kept.items() if not name.startswith("generated.")}
    return {"versions": results["versions"], "tallies": shown}


def table(headings, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def cell(tally):
    return "{:.2f} ({:.2f}-{:.2f})".format(tally["score"], *tally["interval"])


def found(store, matches):
    return [store[name] for name in map(" against ".join, matches) if name in store]


def names(match):
    return ["`{name}`".format(**each) for each in match["versions"]["agents"].values()]


def panel_table(store):
    columns = found(store, AGAINST_PANEL)
    labels = {"all": "**The whole panel**", "eight": "on the eight", "unseen": "on unseen battles"}
    labels |= {"us": "as US", "soviet": "as Soviet"} | {name: f"`{name}`" for name in MEMBERS}
    rows = [[label, *(cell(match["tallies"][key]) for match in columns)] for key, label in labels.items()]
    return table(["Against", *(names(match)[0] for match in columns)], rows)


def single_opponent_table(store):
    rows = [
        [*names(match), cell(match["tallies"]["eight"]), cell(match["tallies"]["unseen"])]
        for match in found(store, AGAINST_ONE)
    ]
    return table(["Agent", "Opponent", "The eight", "Unseen battles"], rows)


def balance_table(store):
    def attackers(tally, id):
        other = {"score": 1 - tally["score"], "interval": [1 - end for end in tally["interval"][::-1]]}
        return cell(other if load_battle(id).board.attacker else tally)

    columns = found(store, AGAINST_ITSELF)
    rows = [[f"`{id}`", *(attackers(match["tallies"][id], id) for match in columns)] for id in EIGHT]
    return table(["Scenario", *(f"{names(match)[0]} on both sides" for match in columns)], rows)


def is_stale(versions):
    changed = any(load_battle(id).data_hash != data for id, data in versions["data"].items())
    return changed or versions["rules"] != RULES_VERSION


def put_on_page(mark, text):
    page, section = PAGE.read_text(encoding="utf-8"), rf"(?s)(?<=<!-- {mark} -->\n).*?(?=\n<!-- end -->)"
    write_atomically(PAGE, re.sub(section, lambda _: text, page, count=1))
    return text


def publish(store):
    store = {name: store[name] for name in map(" against ".join, MATCHES) if name in store}
    write_atomically(STORE, json.dumps(store, indent=1) + "\n")
    tables = {"panel": panel_table, "one opponent": single_opponent_table, "balance": balance_table}
    return "".join(put_on_page(mark, f"\n{make(store)}\n") for mark, make in tables.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agents", nargs="*", help="greedy, doctrine, champion:1 or champion")
    parser.add_argument("--games", type=int, help="for each scenario")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    chosen = [match for match in MATCHES if not given.agents or match[0] in given.agents]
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
