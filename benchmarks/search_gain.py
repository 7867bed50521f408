"""What search adds to a bot: its score against the same bot without search, which would be 0.5.

python benchmarks/search_gain.py                 # 50 ms a decision, which is up to 110 CPU-minutes
python benchmarks/search_gain.py --budget 5ms    # a tenth of that
"""

import argparse
import os

import ty_agents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--budget", default="50ms")
    parser.add_argument("--bot", default="champion")
    parser.add_argument("--scenarios", type=int, nargs="+", default=[1, 2, 4])
    parser.add_argument("--games", type=int, default=100, help="for each scenario")
    parser.add_argument("--seed", type=int, default=1987)
    parser.add_argument("--workers", type=int, help="by default, one for each core")
    given = parser.parse_args()
    agent = f"search:{given.budget}:{given.bot}"
    report = ty_agents.evaluate(
        agent, given.bot, given.scenarios, given.games, seed=given.seed, workers=given.workers
    )
    print(f"{agent} against {given.bot}, in {sum(os.times()[:4]) / 60:.1f} CPU-minutes")
    for name, each in {"all": report, **report["scenarios"], **report["sides"]}.items():
        low, high = each["interval"]
        print(f"{name}: {each['score']:.3f} ({low:.3f}-{high:.3f}) over {each['games']} games")


if __name__ == "__main__":
    main()
