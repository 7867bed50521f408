import csv
import json
import os
import shutil
import signal
import socket
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

import ty_env
from ty_agents import load, tournament
from ty_agents.arena.game_log import open_game_log
from ty_agents.arena.matchups import Matchup, Plan, battles, entrants
from ty_agents.cluster import connected

FILES = ("results.json", "ratings.csv", "games.csv", "report.html")
SCRIPTS = ["random", "greedy", "doctrine"]


def written(folder):
    return [(folder / name).read_bytes() for name in FILES]


def lines(path):
    return path.read_text().splitlines() if path.exists() else []


def rows(path):
    return list(csv.DictReader(lines(path)))


def test_ratings_rank_the_agents_and_the_files_agree(tmp_path):
    results = tournament(SCRIPTS, [1, 2], 20, out=tmp_path, anchor="greedy", workers=1)
    by_name = {row["name"]: row for row in results["ratings"]}
    assert results["ratings"][-1]["name"] == "random"
    assert by_name["random"]["elo_interval"][1] < 0
    assert by_name["greedy"]["elo_interval"] == [0, 0]
    assert by_name["greedy"]["against"]["random"]["wins"] == by_name["random"]["against"]["greedy"]["losses"]
    assert json.loads((tmp_path / "results.json").read_text()) | {"folder": str(tmp_path)} == results
    assert [float(row["elo"]) for row in rows(tmp_path / "ratings.csv")] == [
        r["elo"] for r in by_name.values()
    ]
    games = rows(tmp_path / "games.csv")
    assert (len(games), len({game["seed"] for game in games})) == (120, 60)
    assert sum(game.get(game["winner"]) == "greedy" for game in games) == by_name["greedy"]["wins"]


def test_a_tournament_grows_without_playing_its_games_again(tmp_path):
    tournament(SCRIPTS[:2], 1, 4, out=tmp_path / "grown", workers=1)
    counts = []
    tournament(
        SCRIPTS, [2, 1], 6, out=tmp_path / "grown", workers=1, progress=lambda done, _: counts.append(done)
    )
    tournament(SCRIPTS, [2, 1], 6, out=tmp_path / "whole", workers=2)
    assert counts == list(range(5, 37))
    assert written(tmp_path / "grown") == written(tmp_path / "whole")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 1}, "its seed is 0, not 1"),
        ({"agents": SCRIPTS[1:]}, "its agent 1 is random"),
        ({"options": {"fog": "none"}}, "other data or options"),
        ({"games": 2}, "more games"),
    ],
)
def test_another_tournament_s_folder_is_left_alone(change, words, tmp_path):
    terms = {"agents": SCRIPTS[:2], "scenario": 1, "games": 4, "out": tmp_path}
    tournament(**terms)
    before = written(tmp_path), lines(tmp_path / "games.jsonl")
    with pytest.raises(ValueError, match=words):
        tournament(**terms | change)
    assert (written(tmp_path), lines(tmp_path / "games.jsonl")) == before


def test_a_folder_in_use_or_a_damaged_line_is_refused(tmp_path):
    tournament(SCRIPTS, 1, 2, out=tmp_path)
    with FileLock(tmp_path / ".lock"), pytest.raises(ValueError, match="is running"):
        tournament(SCRIPTS, 1, 2, out=tmp_path)
    path = tmp_path / "games.jsonl"
    path.write_text("\n".join([*lines(path)[:2], "[]", ""]))
    with pytest.raises(ValueError, match=r"line 3.*delete that line"):
        tournament(SCRIPTS, 1, 2, out=tmp_path)


def test_a_killed_run_leaves_no_process_and_goes_on(
    tmp_path, monkeypatch, command, player, wait_until, ended
):
    monkeypatch.setenv("GAMES_LOG", str(log := tmp_path / "log"))
    agents, hold, kept = [player("Logged"), "random"], tmp_path / "hold", tmp_path / "run/games.jsonl"
    hold.touch()
    terms = ["--scenario", "1", "--games", "12", "--workers", "1", "--out", tmp_path / "run"]
    with subprocess.Popen([*command, "tournament", *agents, *terms]) as process:
        try:
            wait_until(lambda: len(lines(log)) == len(lines(kept)) == 7)
        finally:
            process.kill()
    wait_until(lambda: ended(lines(log)[0].split()[0]), 10)
    hold.unlink()
    kept.write_text(kept.read_text() + '{"scenario": "to_the')
    tournament(agents, 1, 12, out=tmp_path / "run", workers=1)
    assert len(lines(log)) == 7 + 6
    tournament(agents, 1, 12, out=tmp_path / "whole", workers=2)
    assert written(tmp_path / "run") == written(tmp_path / "whole")


@pytest.mark.parametrize(
    ("name", "kind", "words"), [("StallsInC", "timeout", "limit of 1 s"), ("Segfaults", "crash", "SIGSEGV")]
)
def test_a_fault_in_native_code_forfeits_only_that_game(name, kind, words, player, tmp_path):
    terms = {"out": tmp_path, "workers": 1, "time_limit": 1, "save_games": tmp_path / "games"}
    results = tournament([player(name), "random"], 4, 2, **terms)
    (incident,) = results["incidents"]
    assert (results["games"], incident["agent"], incident["side"]) == (2, player(name), "us")
    assert incident["kind"] == kind
    assert words in incident["message"]
    (file,) = (tmp_path / "games").glob("*-us-1-*")
    game = ty_env.Game.load(file)
    assert (game.result.winner, game.result.ending) == ("soviet", "forfeit")
    assert sum(view.side == "us" for view, _ in game.replay()) == 3


def test_ray_loses_no_work_with_a_worker_and_agrees_with_this_machine(
    tmp_path, monkeypatch, command, player, wait_until
):
    monkeypatch.setenv("GAMES_LOG", str(log := tmp_path / "log"))
    agents, hold = [player("Logged"), player("Raises"), "greedy"], tmp_path / "hold"
    hold.touch()
    with connected("local", cpus=1) as ray:
        assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
        terms = ["--scenario", "4", "--games", "6", "--out", tmp_path / "ray", "--json"]
        terms += ["--ray-address", ray.get_runtime_context().gcs_address]
        with subprocess.Popen([*command, "tournament", *agents, *terms], stdout=subprocess.PIPE) as run:
            try:
                wait_until(lambda: len(lines(log)) == 7 or run.poll() is not None)
                os.kill(int(lines(log)[-1].split()[1]), signal.SIGKILL)
            finally:
                hold.unlink()
            assert json.loads(run.communicate()[0])["games"] == 18
    assert len(lines(log)) == 12 + 1
    assert len({line.split()[1] for line in lines(log)}) > 1
    tournament(agents, 4, 6, out=tmp_path / "here", workers=1)
    assert written(tmp_path / "ray") == written(tmp_path / "here")


def test_a_ray_address_where_nothing_listens_is_refused(tmp_path):
    with socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="cannot reach Ray"):
            tournament(SCRIPTS, 1, 2, out=tmp_path, ray_address="{}:{}".format(*idle.getsockname()))


def test_the_report_loads_nothing_and_shows_names_as_text(tmp_path, player):
    agent = load(player("Raises"))
    agent.name = "=1+1<img src=x>"
    results = tournament([agent, "greedy", "greedy"], 4, 2, out=tmp_path, workers=1)
    assert [row["agent"] for row in rows(tmp_path / "ratings.csv")][-1] == "'" + agent.name
    with sync_playwright() as playwright:
        page, noise = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(), []
        page.on("request", lambda request: noise.append(request.url))
        page.on("console", lambda message: noise.append(message.text))
        page.goto(address := (tmp_path / "report.html").as_uri())
        names = page.locator("table").first.locator("tbody th").all_inner_texts()
        assert names == [row["name"] for row in results["ratings"]]
        assert set(names) == {agent.name, "greedy", "greedy (2)"}
        assert "<b>out of ideas</b>" in page.inner_text("body")
        assert (page.locator("img, b, script").count(), page.locator("circle").count()) == (0, 6)
        gaps = page.locator("table").nth(1).locator("tbody tr").all_inner_texts()
        for text, (ahead, behind) in zip(gaps, pairwise(results["ratings"]), strict=True):
            low, high = ahead["against"][behind["name"]]["elo_interval"]
            assert f"{round(low)} to {round(high)}" in text
            assert text.endswith("not sure") == (low <= 0)
        assert noise == [address]


def test_the_stored_journal_still_opens(tmp_path):
    """Its versions are brought up to date, since games are kept only for the same rules, data and agents."""
    plan = Plan(entrants(SCRIPTS[:2], None), battles(1, (), None), 0, 60)
    heading, *games = lines(Path(__file__).parents[1] / "samples/tournament_games_v1.jsonl")
    versions = plan.versions() | {"agents": [entrant.identity() for entrant in plan.entrants]}
    (tmp_path / "games.jsonl").write_text("\n".join([json.dumps(json.loads(heading) | versions), *games, ""]))
    with open_game_log(tmp_path, plan, [Matchup(0, 0, 0, 1), Matchup(0, 0, 1, 0)]) as (finished, _):
        assert [(game.winner, game.fault) for game in finished.values()] == [
            ("soviet", (0, "timeout", "no answer within the time limit of 60 s")),
            ("us", None),
        ]
