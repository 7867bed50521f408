"""Draws the pictures of docs/scenarios/, and writes each page there and docs/packs.md below its mark."""

from pathlib import Path

from PIL import Image

import ty_agents
import ty_env
from ty_env import content, render
from ty_env.terms import SIDES

FOLDER = Path(__file__).with_name("scenarios")
MARK = "<!-- `python docs/make_scenarios.py` writes the rest. -->\n"
NAMES = {
    "us": "US",
    "soviet": "Soviet",
    "he": "HE",
    "icmdp": "ICMDP",
    "fascam": "FASCAM",
    "copperhead": "Copperhead",
    "entrenchments": "entrenchment",
    "ditches": "ditch",
    "minefields": "minefield",
    "hidden_minefields": "hidden minefield",
}
GAMES, SEED = 200, 2024


def draw(scenario: str) -> None:
    picture = Image.fromarray(render.pixels(None, content.load_battle(scenario), 0.5))
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        FOLDER / f"{scenario}.png", optimize=True
    )


def scores(scenarios: list[str]) -> list[str]:
    """The lines of a table of the attacker's scores, with its method and its command."""
    rows = []
    for name in scenarios:
        terms = content.summary(name)
        result = ty_agents.evaluate("doctrine", "doctrine", name, GAMES, side=terms["attacker"], seed=SEED)
        score = "{:.2f} ({:.2f} to {:.2f})".format(result["score"], *result["interval"])
        attacker = NAMES[terms["attacker"]]
        rows.append(f"| `{name}` | {terms['title']} | {attacker} | {score} | {result['draws'] / GAMES:.0%} |")
    return [
        f"The score is the attacker's over {GAMES} games with `doctrine` on both sides. Draws count half.\n",
        "| Id | Battle | Attacker | Score (95% interval) | Draws |\n|---|---|---|---|---|",
        *rows,
        f"\n```sh\npython evaluate.py doctrine doctrine --scenario {scenarios[0]} "
        f"--side {content.summary(scenarios[0])['attacker']} --games {GAMES} --seed {SEED}\n```\n",
    ]


def counted(numbers: dict) -> str:
    return ", ".join(f"{number} x {NAMES.get(name, name)}" for name, number in numbers.items()) or "none"


def column(side: dict) -> dict[str, str]:
    forces = [
        f"{counted({kind: len(ids) for kind, ids in force['units'].items()})} ({force['start']})"
        for force in side["forces"]
    ]
    guns, morale = side["artillery"], side["morale"]
    return {
        "Forces": "<br>".join(forces),
        "Batteries": str(guns["batteries"]) if guns else "none",
        "Salvoes": f"{counted(guns['salvoes'])}; {guns['limit']} in all" if guns else "none",
        "Works": counted(side["works"]),
        "Morale": "hesitates at {hesitation} and breaks at {break} of {total} points".format(**morale)
        if morale
        else "never breaks",
        "Rows in observations": str(side["rows"]),
    }


def page(scenario: str) -> str:
    terms, layout = content.summary(scenario), ty_env.Batch(scenario, games=1).layout
    us, soviet = (column(terms["sides"][side]) for side in SIDES)
    variants = [name for name in ty_env.scenarios() if name.startswith(f"{scenario}.")]
    lines = [
        f"\n![The map, with its set-up zones and goals]({scenario}.png)\n",
        f"**Goal.** {terms['goal']}\n",
        f"The map has {terms['width']} x {terms['height']} hexes, "
        f"and there are {layout['actions']:,} action ids.\n",
        "| | US | Soviet |\n|---|---|---|",
        *(f"| {row} | {us[row]} | {soviet[row]} |" for row in us),
        "\n[The benchmark](../benchmark.md#how-even-the-scenarios-are) says how even the scenario is.\n",
        *(["## Variants\n", *scores(variants)] if variants else []),
    ]
    return "\n".join(lines)


def write_below_mark(path: Path, text: str) -> None:
    path.write_text(path.read_text("utf-8").partition(MARK)[0] + MARK + text, "utf-8")


if __name__ == "__main__":
    for scenario in content.EIGHT:
        draw(scenario)
        write_below_mark(FOLDER / f"{scenario}.md", page(scenario))
    of_packs = [name for name in ty_env.scenarios() if name.startswith(("firefight.", "fire_team."))]
    write_below_mark(FOLDER.with_name("packs.md"), "\n".join(["", *scores(of_packs)]))
