"""Draws the pictures of docs/scenarios/, and writes each page below its mark."""

from pathlib import Path

from PIL import Image

import ty_agents
import ty_env
from ty_env import content, render
from ty_env.terms import SIDES

FOLDER = Path(__file__).with_name("scenarios")
MARK = "<!-- `python docs/make_scenarios.py` writes the rest. -->\n"
NAMES = {
    "he": "HE",
    "icmdp": "ICMDP",
    "fascam": "FASCAM",
    "copperhead": "Copperhead",
    "entrenchments": "entrenchment",
    "ditches": "ditch",
    "minefields": "minefield",
    "hidden_minefields": "hidden minefield",
}
GAMES, VARIANT_GAMES, SEED = 1000, 200, 2024


def draw(scenario: str) -> None:
    picture = Image.fromarray(render.pixels(None, content.load_battle(scenario), 0.5))
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        FOLDER / f"{scenario}.png", optimize=True
    )


def attacker_score(scenario: str, games: int) -> str:
    attacker = content.summary(scenario)["attacker"]
    result = ty_agents.evaluate("doctrine", "doctrine", scenario, games, side=attacker, seed=SEED)
    low, high = result["interval"]
    return f"{result['score']:.2f} ({low:.2f} to {high:.2f}) | {result['draws'] / games:.0%} | {games:,}"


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
        "Hesitates, breaks": "at {hesitation} and {break} of {total} points".format(**morale)
        if morale
        else "never",
        "Unit rows": str(side["rows"]),
    }


def page(scenario: str) -> str:
    terms, layout = content.summary(scenario), ty_env.Batch(scenario, games=1).layout
    us, soviet = (column(terms["sides"][side]) for side in SIDES)
    family = [name for name in ty_env.scenarios() if name.partition(".")[0] == scenario]
    lines = [
        f"\n![The map, with its set-up zones and goals]({scenario}.png)\n",
        f"**Goal.** {terms['goal']}\n",
        f"The map has {terms['width']} x {terms['height']} hexes, "
        f"and there are {layout['actions']:,} action ids.\n",
        "| | US | Soviet |\n|---|---|---|",
        *(f"| {row} | {us[row]} | {soviet[row]} |" for row in us),
        "\n## Balance and variants\n",
        "The attacker's score with `doctrine` on both sides, a draw counting half:\n",
        "| Id | Battle | Score (95% interval) | Draws | Games |\n|---|---|---|---|---|",
        *(
            f"| `{name}` | {content.summary(name)['title']} | "
            f"{attacker_score(name, GAMES if name == scenario else VARIANT_GAMES)} |"
            for name in family
        ),
        f"\n```sh\npython evaluate.py doctrine doctrine --scenario {scenario} --side {terms['attacker']} "
        f"--games {GAMES} --seed {SEED}\n```\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    for scenario in content.EIGHT:
        path = FOLDER / f"{scenario}.md"
        draw(scenario)
        path.write_text(path.read_text().partition(MARK)[0] + MARK + page(scenario))
