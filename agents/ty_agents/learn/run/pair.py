"""What a pair of learners has as a whole: one bot for both sides, one curve, and the cross-table."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from safetensors import SafetensorError
from safetensors.numpy import load_file

from ty_agents.agent import derived_seed
from ty_agents.arena.results.figure import save_figure
from ty_agents.bots.files import POLICY
from ty_agents.export.pair import joined_bots
from ty_agents.learn.collect.matches import FrozenNetwork
from ty_agents.learn.recipe import Recipe
from ty_agents.learn.run import metrics
from ty_agents.learn.run.folder import LATEST, METRICS
from ty_agents.learn.run.opponents import Players
from ty_agents.learn.run.trainer import Trainer
from ty_agents.learn.run.trials import play_matches
from ty_env.files import write_atomically


def save_pair(folder: Path, trainers: Sequence[Trainer]) -> None:
    """Call this after each side has saved its own files."""
    for name in (LATEST, POLICY):
        us, soviet = ((trainer.folder / name).read_bytes() for trainer in trainers)
        write_atomically(folder / name, joined_bots(us, soviet, pair_summary(trainers)))
    write_atomically(folder / METRICS, metrics.as_csv([], pair_evaluations(trainers)))


def pair_summary(trainers: Sequence[Trainer]) -> dict[str, Any]:
    us, soviet = (trainer.summary() for trainer in trainers)
    totals = {
        key: round(us[key] + soviet[key], 2) for key in ("steps", "games", "failed_games", "cpu_minutes")
    }
    trials = [{"side": each["side"], **row} for each in (us, soviet) for row in each["stages"]]
    return us | totals | {"side": "both", "minutes": max(us["minutes"], soviet["minutes"]), "stages": trials}


def pair_evaluations(trainers: Sequence[Trainer]) -> list[dict[str, Any]]:
    """The sides' decisions add up, and their scores are averaged, as in a match from both seats."""
    rows = []
    for sides in zip(*(trainer.counters.evaluations for trainer in trainers), strict=False):
        names = dict.fromkeys(name for row in sides for name in row["scores"])
        scores = {
            name: _averaged([row["scores"][name] for row in sides if name in row["scores"]]) for name in names
        }
        steps, minutes = sum(row["steps"] for row in sides), max(row["minutes"] for row in sides)
        rows.append({"steps": steps, "minutes": minutes, "scores": scores})
    return rows


def _averaged(tallies: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The margins of independent scores add in squares."""
    score = sum(tally["score"] for tally in tallies) / len(tallies)
    margins = [np.subtract(tally["interval"], tally["score"]) / len(tallies) for tally in tallies]
    below, above = np.linalg.norm(margins, axis=0).tolist()
    games = sum(tally["games"] for tally in tallies)
    return {"games": games, "score": score, "interval": [score - below, score + above]}


def cross_table(recipe: Recipe, trainers: Sequence[Trainer]) -> dict[str, Any] | None:
    """The US's score for each of its checkpoints, in a row, against each Soviet one, in a column."""
    settings = recipe.cross_table
    us, soviet = (_spread_checkpoints(trainer, settings.checkpoints) for trainer in trainers)
    if not (us and soviet and settings.games):
        return None
    opponents = {each["file"]: _network(trainers[1], each["file"]) for each in soviet}
    cells = []
    for place, name in enumerate(each["file"] for each in us):
        players = Players(opponents | {name: _network(trainers[0], name)}, {}, {})
        seed = [derived_seed("cross-table", recipe.seed, place)]
        played = play_matches(
            name, list(opponents), settings.games, trainers[0].recipe, players, seed, rounds=1
        )
        cells.append([scores.tally() for scores in played.values()])
    return {"us": us, "soviet": soviet, "us_scores": cells}


def _spread_checkpoints(trainer: Trainer, count: int) -> list[dict[str, Any]]:
    """Of those that the folder still holds: the first, the last, and others at even steps between them."""
    side = trainer.recipe.side
    rows = [{"file": f"{side}/{row['file']}", "steps": row["steps"]} for row in trainer.counters.evaluations]
    kept = [row for row in rows if _weights_file(trainer, row["file"]).is_file()]
    return [kept[round(place)] for place in np.linspace(0, len(kept) - 1, min(count, len(kept)))]


def _weights_file(trainer: Trainer, name: str) -> Path:
    return (trainer.folder.parent / name).with_suffix(".safetensors")


def _network(trainer: Trainer, name: str) -> FrozenNetwork:
    try:
        weights = load_file(file := _weights_file(trainer, name))
    except SafetensorError as error:
        raise ValueError(f"{file}: damaged; delete it, and go on with --resume") from error
    return trainer.as_played(weights)


def draw_cross_table(file: Path, table: Mapping[str, Any]) -> None:
    scores = np.array([[cell["score"] for cell in row] for row in table["us_scores"]], float)
    figure = Figure((3 + 0.7 * scores.shape[1], 2 + 0.6 * scores.shape[0]), layout="constrained")
    panel = figure.subplots()
    image = panel.imshow(scores, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    for (row, column), score in np.ndenumerate(scores):
        colour = "white" if abs(score - 0.5) > 0.3 else "black"
        panel.text(column, row, f"{score:.2f}", ha="center", va="center", color=colour)
    for set_ticks, side in ((panel.set_yticks, "us"), (panel.set_xticks, "soviet")):
        set_ticks(range(len(table[side])), [f"{each['steps'] / 1000:,.0f}k" for each in table[side]])
    panel.set(xlabel="Soviet checkpoint (its decisions)", ylabel="US checkpoint (its decisions)")
    panel.set_title(f"The US's score, over {table['us_scores'][0][0]['games']} games each")
    figure.colorbar(image)
    save_figure(figure, file, dpi=100)
