"""`team-yankee play`, `replay` and `serve`."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import wait
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from ty_agents.cli import options as shared

Host = Annotated[
    str,
    Option("--host", metavar="ADDRESS", help="Where to listen. Anyone who can reach it can use the server."),
]
Port = Annotated[
    int | None,
    Option("--port", metavar="N", min=0, max=65535, help="The port, by default 8719. 0 picks a free one."),
]
Browser = Annotated[bool, Option("--browser/--no-browser", help="Open the page in your browser.")]
_LOOPBACK, _PORT = "127.0.0.1", 8719
_CLOSING_SECONDS = 1


def play(
    scenario: Annotated[
        str | None,
        Argument(
            metavar="[SCENARIO]",
            help="An id, 1-8, generated.SIZE.NUMBER or a file. Without one, choose in the browser.",
        ),
    ] = None,
    side: Annotated[Literal["us", "soviet"], Option(case_sensitive=False, help="Your side.")] = "us",
    opponent: Annotated[str, Option(metavar="AGENT", help=shared.AGENTS)] = "champion",
    watch: Annotated[
        str | None, Option(metavar="AGENT", help="Give your side to this agent, and watch as the umpire.")
    ] = None,
    two_players: Annotated[
        bool, Option("--two-players", help="Two people play at one screen, with a curtain between them.")
    ] = False,
    agent: Annotated[
        list[str] | None,
        Option(metavar="AGENT", help="Another opponent to offer in the browser. Repeatable."),
    ] = None,
    bot: Annotated[
        str, Option(metavar="AGENT", help="The agent that gives hints, and plays for you when asked.")
    ] = "champion",
    resume: Annotated[
        Path | None, Option(metavar="GAME", help="Play on from a copy of any saved game.")
    ] = None,
    saves: Annotated[
        Path | None, Option(metavar="DIR", help="Where games are kept. By default in your user data folder.")
    ] = None,
    seed: Annotated[
        int | None, Option(metavar="N", min=0, help="The seed of the dice. By default a fresh one.")
    ] = None,
    pack: shared.Packs = None,
    option: shared.Options = None,
    host: Host = _LOOPBACK,
    port: Port = None,
    browser: Browser = True,
) -> None:
    """Play against an agent or a friend in your browser, or watch two agents."""
    from platformdirs import user_data_path

    from ty_agents.serve.http import guards, hosting
    from ty_agents.serve.play import catalogue, saved_games
    from ty_agents.serve.play import routes as playing
    from ty_agents.serve.play.seats import Seats
    from ty_env import Game

    if watch and two_players:
        raise ValueError("give either --watch or --two-players")
    if scenario and resume:
        raise ValueError("a saved game has its own scenario; give either SCENARIO or --resume")
    named = list(dict.fromkeys([opponent, *filter(None, [watch]), *(agent or ()), bot]))
    with _stopped_at_once():
        offer = catalogue.Catalogue(
            [scenario] if scenario else [], named, pack or (), shared.parsed_options(option)
        )
    folder = saves or user_data_path("ty-env") / "games"
    folder.mkdir(parents=True, exist_ok=True)
    games, path = saved_games.SavedGames(folder, offer, bot, seed), "/"
    us, soviet = (watch, opponent) if side == "us" else (opponent, watch)
    seats = Seats(us=us or None, soviet=soviet or None, viewer=None if watch else side)
    seats = Seats(us=None, soviet=None, viewer=None) if two_players else seats
    listener = hosting.listening(host, port, _PORT)
    with _stopped_at_once():
        if resume:
            path = f"/games/{games.add(Game.load(resume), seats)}"
        elif scenario or watch or two_players:
            path = f"/games/{games.start(offer.battle(offer.name_of(scenario or '1'), {}), seats)}"
    guards.worker.submit(lambda: offer.listing)
    print(f"Games are kept in {folder}.", file=sys.stderr)
    try:
        hosting.run(playing.play_app(games, host), listener, path, browser, _CLOSING_SECONDS)
    finally:
        with _stopped_at_once():
            stuck = wait([guards.worker.submit(games.close)], timeout=_CLOSING_SECONDS).not_done
    if stuck:
        # Each game was saved after its last order. A normal exit would wait for the compiler or the agent.
        os._exit(0)


@contextlib.contextmanager
def _stopped_at_once() -> Iterator[None]:
    """Python acts on Ctrl+C only between its own steps, and one step of the compiler can take a minute."""
    usual = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def replay(
    game: Annotated[Path, Argument(metavar="GAME", help="A saved game.", show_default=False)],
    side: Annotated[
        Literal["us", "soviet", "umpire"] | None,
        Option(
            case_sensitive=False,
            help="Whose view to show, by default the umpire's. One side's view holds no enemy secret.",
        ),
    ] = None,
    bot: Annotated[
        str, Option(metavar="AGENT", help="The agent whose opinion of each move is shown, or none.")
    ] = "champion",
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Write an .html or .gif file instead of opening a browser.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the --out file if it exists.")] = False,
    scale: Annotated[
        float, Option(metavar="X", min=0.2, max=2, help="The size of a GIF. At 1 a hex is 48 pixels wide.")
    ] = 0.75,
    rows: Annotated[
        str | None,
        Option(metavar="A-B", help="The rows of the map that a GIF shows. By default those in use."),
    ] = None,
    host: Host = _LOOPBACK,
    port: Port = None,
    browser: Browser = True,
) -> None:
    """Step through a saved game, or write it as a GIF or one HTML file."""
    from ty_env import GameRecord
    from ty_env.files import refuse_to_replace, write_atomically

    kind = out and out.suffix.lower()
    if out and kind not in (".gif", ".html", ".htm"):
        raise ValueError(f"--out {out}: the name must end in .gif or .html")
    if out and not overwrite:
        refuse_to_replace(out)
    if out and side is None and GameRecord(game).result is None:
        advice = "give --side us or --side soviet, or --side umpire to write both sides' secrets"
        raise ValueError(f"{game} is unfinished, so its secrets still matter; {advice}")
    side = side or "umpire"
    if out and kind == ".gif":
        from ty_agents.serve.replay.gif import gif

        write_atomically(out, gif(GameRecord(game), None if side == "umpire" else side, scale, rows))
        return
    from ty_agents.agent import close
    from ty_agents.isolation import load_isolated
    from ty_agents.serve.http import hosting
    from ty_agents.serve.replay import offline
    from ty_agents.serve.replay import review as reviewing

    with _stopped_at_once():
        critic = None if bot.lower() == "none" else load_isolated(bot)
    try:
        with _stopped_at_once():
            review = reviewing.Review(game, critic)
        if out:
            viewers = ["us", "soviet", side] if side == "umpire" else [side]
            write_atomically(out, offline.single_page(review, viewers))
        else:
            review.frames(side)
            listener = hosting.listening(host, port, _PORT)
            hosting.run(reviewing.replay_app(review, host), listener, f"/replays/game#{side}", browser)
    finally:
        if critic:
            close(critic)


def serve(
    agent: shared.AgentName,
    scenario: Annotated[
        str | None, Option(metavar="FILE", help="A scenario file, for positions that name no scenario.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        Option(metavar="URL", help="A site whose pages may call, as http://localhost:5173. Repeatable."),
    ] = None,
    host: Host = _LOOPBACK,
    port: Port = None,
) -> None:
    """Give orders for positions over HTTP. The description is at /openapi.json."""
    from ty_agents.agent import close
    from ty_agents.isolation import load_isolated
    from ty_agents.serve import advice_server
    from ty_agents.serve.http import guards, hosting
    from ty_env.content import load_battle

    origins = tuple(map(guards.checked_origin, allow_origin or ()))
    battle, player = load_battle(scenario) if scenario else None, load_isolated(agent)
    try:
        app = advice_server.advice_app(player, battle, host, origins)
        hosting.run(app, hosting.listening(host, _PORT if port is None else port, _PORT), "/", browser=False)
    finally:
        close(player)
