"""The figures of docs/kits.md. It needs Node, Chromium, a C compiler and Valgrind."""

import argparse
import io
import shutil
import tarfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import ty_agents
import ty_env
from benchmarks.kits import hosts
from benchmarks.kits.hosts import Job
from ty_agents.export.kits import export_kit, named_battles
from ty_env.content import Battle
from ty_env.engine.players.seats import Seat
from ty_env.engine.records.fields import Table
from ty_env.scripts import compiled_player, play_to_end

PAIRINGS = (("bot", "bot"), ("bot", "doctrine"), ("doctrine", "bot"), ("bot", "planner"), ("planner", "bot"))


def compressed_size(files: Sequence[Path], folder: Path) -> int:
    """As a .tar.gz, which is how npm packs it."""
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for file in files:
            tar.add(file, file.relative_to(folder))
    return len(archive.getvalue())


def native_seconds(battles: Mapping[str, Battle], jobs: Sequence[Job], agent: str) -> float:
    """For each decision of the same games in Python's own build, which plays a game in one compiled call."""
    player = compiled_player(ty_agents.load(agent))
    seconds = decisions = 0.0
    for job in jobs:
        seats, started = Table.of(Seat, [player.seat, player.seat]), time.process_time()
        game = ty_env.Game(battles[job.battle], job.seed)
        play_to_end(game.battle, game._record, seats)
        seconds += time.process_time() - started
        decisions += sum(seat.decisions for seat in seats.items)
    return seconds / decisions


def report_speed(agent: str, battles: Mapping[str, Battle], wasm: Path, c: Path, player: str) -> None:
    """In processor time, and the best of three. Each host first warms up on games that are not counted."""
    jobs = [Job(battle, seed, player, player) for seed, battle in product(range(1000, 1006), battles)]
    warm, times, name = len(jobs) // 2, defaultdict(list), agent if player == "bot" else player
    for _ in range(3):
        times["Python"].append(native_seconds(battles, jobs[warm:], name))
        for host, games in (("Node", hosts.in_node(wasm, jobs)[0]), ("C", hosts.in_c(c, jobs))):
            seconds, decisions = zip(
                *((game.seconds, len(game.actions)) for game in games[warm:]), strict=True
            )
            times[host].append(sum(seconds) / sum(decisions))
    for host, each in times.items():
        ratio = min(times["Python"]) / min(each)
        print(
            f"  {name}, {host}: {1 / min(each):,.0f} decisions/s, {ratio:.2f} of Python's build", flush=True
        )


def report(folder: Path, agent: str, packs: Sequence[str], games: int, calls: int) -> None:
    battles, wasm, c = named_battles(["all"], packs), folder / "wasm", folder / "c"
    print(f"The eight scenarios with {agent}, under {' and '.join(packs) or 'the base rules'}", flush=True)
    for kit, target in ((wasm, "wasm"), (c, "c")):
        files = export_kit(agent, kit, target, battles)
        sizes = sum(file.stat().st_size for file in files), compressed_size(files, kit)
        print(f"  {target}: {sizes[0] / 1e6:.2f} MB, and {sizes[1] / 1e6:.2f} MB compressed", flush=True)
    jobs = [Job(name, seed, *pair) for seed, name, pair in zip(range(games), cycle(battles), cycle(PAIRINGS))]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        players = {"Chromium": partial(hosts.in_chromium, browser, worker=False), "Node": hosts.in_node}
        runs = {host: play(wasm, jobs)[0] for host, play in players.items()} | {"C": hosts.in_c(c, jobs)}
        for host, play in players.items():
            waits = sorted(play(wasm, jobs[:1])[1] for _ in range(5))
            print(f"  {host}: first move in {waits[2]:.2f} s ({waits[0]:.2f} to {waits[-1]:.2f}, five loads)")
        browser.close()
    compare = hosts.Comparison(battles, agent)
    for host, played in runs.items():
        same, agreed, choices = compare(jobs, played)
        print(f"  {host}: {same} of {games} digests and {agreed:,} of {choices:,} choices agree", flush=True)
    for player in () if packs else ("bot", "doctrine"):
        report_speed(agent, battles, wasm, c, player)
    if calls:
        print(f"  {calls:,} rounds of fuzzing, no fault. Results by code: {hosts.fuzzed(c, 1, calls)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agent", default="champion", help="any that runs inside the engine")
    parser.add_argument("--games", type=int, default=160, help="under the base rules")
    parser.add_argument("--pack", default="firefight")
    parser.add_argument("--pack-games", type=int, default=40)
    parser.add_argument("--fuzz", type=int, default=30_000, help="rounds for each library")
    arguments = parser.parse_args()
    for packs, games in (((), arguments.games), ((arguments.pack,), arguments.pack_games)):
        if games:
            with TemporaryDirectory() as folder:
                report(Path(folder), arguments.agent, packs, games, arguments.fuzz)


if __name__ == "__main__":
    main()
