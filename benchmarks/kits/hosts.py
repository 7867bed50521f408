"""Playing a kit in Node, in Chromium and from C, and comparing its games with Python's."""

import base64
import ctypes
import json
import shutil
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import ty_agents
import ty_env
from ty_env.content import Battle
from ty_env.engine.records.fields import offset_of
from ty_env.engine.records.game import Game
from ty_env.portable.interface.memory import Session

HERE = Path(__file__).parent
RECORD = offset_of(Session, "game"), offset_of(Game, "costs")
"""Where the engine's record lies in a kit's game, and its size without the derived tables at its end."""
_IN_A_WORKER = """(request) => new Promise((resolve, reject) => {
    const code = `import { play } from "${location.origin}/play.js";
        onmessage = ({ data }) => play(data).catch((error) => ({ error: String(error) })).then(postMessage);`;
    const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = reject;
    worker.postMessage(request);
})"""


class Job(NamedTuple):
    battle: str
    seed: int
    us: str
    soviet: str


class Played(NamedTuple):
    actions: list[int]
    seconds: float
    record: bytes


def _request(url: str, jobs: Sequence[Job]) -> dict[str, Any]:
    return {"kit": url, "jobs": [job._asdict() for job in jobs], "record": RECORD}


def _answer(reply: dict[str, Any]) -> tuple[list[Played], float]:
    games = [
        Played(each["actions"], each["seconds"], base64.b64decode(each["record"])) for each in reply["games"]
    ]
    return games, reply["firstMove"]


def in_node(kit: Path, jobs: Sequence[Job]) -> tuple[list[Played], float]:
    """The games, and the seconds from importing the kit to its first move. Nothing is on the path."""
    request = json.dumps(_request((kit / "index.js").resolve().as_uri(), jobs))
    command = [shutil.which("node") or "node", HERE / "play_in_node.js"]
    done = subprocess.run(
        command, input=request, text=True, stdout=subprocess.PIPE, env={"PATH": ""}, check=True
    )
    return _answer(json.loads(done.stdout))


@contextmanager
def opened_page(browser: Any, kit: Path, name: str, **settings: Any) -> Iterator[Any]:
    """A page of the kit, served on a free loopback port to a browser context with an empty cache."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            return str(HERE / "play.js") if path == "/play.js" else super().translate_path(path)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(kit))) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            with closing(browser.new_context(**settings)) as context:
                page = context.new_page()
                page.goto(f"http://127.0.0.1:{server.server_port}/{name}")
                yield page
        finally:
            server.shutdown()


def in_chromium(browser: Any, kit: Path, jobs: Sequence[Job], worker: bool) -> tuple[list[Played], float]:
    code = _IN_A_WORKER if worker else 'async (request) => (await import("/play.js")).play(request)'
    with opened_page(browser, kit, "") as page:
        return _answer(page.evaluate(code, _request(f"{page.url}index.js", jobs)))


def built(kit: Path, source: Path, compiler: str = "cc") -> Path:
    """The program, in the kit's folder."""
    flags = ["-O1", "-g", "-Wall", "-Wextra", "-Werror", f"-I{kit}", f"-L{kit}", f"-Wl,-rpath,{kit}"]
    subprocess.run([compiler, source, *flags, "-lteam_yankee", "-o", kit / source.stem], check=True)
    return kit / source.stem


def in_c(kit: Path, jobs: Sequence[Job]) -> list[Played]:
    lines = "".join(f"battles/{job.battle}.bin {job.seed} {job.us} {job.soviet}\n" for job in jobs)
    command = [built(kit, HERE / "play.c"), *map(str, RECORD)]
    done = subprocess.run(command, input=lines, cwd=kit, text=True, stdout=subprocess.PIPE, check=True)
    rows = map(str.split, done.stdout.splitlines())
    return [
        Played([*map(int, rest)], float(seconds), bytes.fromhex(record)) for seconds, record, *rest in rows
    ]


def fuzzed(kit: Path, seed: int, calls: int) -> dict[int, int]:
    """How often each error came, with 0 for success. Raises CalledProcessError at a fault."""
    valgrind = ["valgrind", "--quiet", "--error-exitcode=1"]
    battles = sorted(kit.glob("battles/*.bin"))
    command = [*valgrind, built(kit, HERE / "fuzz.c"), str(seed), str(calls), *battles]
    done = subprocess.run(command, cwd=kit, text=True, stdout=subprocess.PIPE, check=True)
    return {int(code): int(count) for code, count in map(str.split, done.stdout.splitlines())}


class Comparison:
    """Python follows each game's actions, and at each decision asks its own agent for that side."""

    def __init__(self, battles: Mapping[str, Battle], bot: str) -> None:
        self._battles, self._bot = battles, bot
        self._followed: dict[tuple[Job, tuple[int, ...]], tuple[ty_env.Game, int]] = {}

    def __call__(self, jobs: Sequence[Job], games: Sequence[Played]) -> tuple[int, int, int]:
        """The games that end in the same digest, the choices that agree, and all the choices."""
        same = agreed = 0
        for job, played in zip(jobs, games, strict=True):
            key = job, tuple(played.actions)
            game, choices = self._followed[key] = self._followed.get(key) or self._follow(*key)
            from_kit = game.clone()
            ctypes.memmove(ctypes.addressof(from_kit._record), played.record, len(played.record))
            same, agreed = (
                same + (game.to_act is None and from_kit.digest() == game.digest()),
                agreed + choices,
            )
        return same, agreed, sum(len(played.actions) for played in games)

    def _follow(self, job: Job, actions: Sequence[int]) -> tuple[ty_env.Game, int]:
        names = {"us": job.us, "soviet": job.soviet}
        agents = {side: ty_agents.load(self._bot if name == "bot" else name) for side, name in names.items()}
        game, agreed = ty_env.Game(self._battles[job.battle], job.seed), 0
        for action in actions:
            agreed += agents[game.to_act].act(game.view(game.to_act)) == action
            game.apply(action)
        return game, agreed
