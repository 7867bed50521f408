from pathlib import Path

import pytest

from ty_agents.learn.collect.scenario_mix import scenario_groups
from ty_agents.learn.recipe import read_recipe

ROOT = Path(__file__).parents[2]
HEAD = "format: ty-env recipe\nversion: 1\n"
BODY = "minutes: 1\nstages:\n  - kind: ppo\n"


@pytest.mark.parametrize(
    "file", [*sorted((ROOT / "configs").glob("*.yaml")), ROOT / "tests/samples/recipe_v1.yaml"]
)
def test_shipped_and_stored_recipes_read(file):
    assert scenario_groups(read_recipe(file))


def test_a_recipe_as_people_save_it_reads_like_a_clean_one(tmp_path):
    (tmp_path / "clean.yaml").write_text(
        HEAD + BODY + "    learning_rate: 0.0003\n    opponents: [self, greedy]"
    )
    messy = "Format: TY-ENV Recipe\nVersion: 1\n\nMinutes: '1'\nStages:\n- Kind: PPO\n  Learning Rate: 3e-4\n"
    messy += "  Opponents: [Self, GREEDY]\n"
    (tmp_path / "messy.yaml").write_bytes(messy.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_recipe(tmp_path / "messy.yaml") == read_recipe(tmp_path / "clean.yaml")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + BODY + "    entropi: 1\n", "line 6: stages[1].entropi: unknown key; did you mean 'entropy'?"),
        (HEAD + BODY + "    teacher: greedy\n", "teacher is for a clone stage"),
        (HEAD + BODY + "    learning_rate: nan\n", "stages[1].learning_rate"),
        (HEAD + BODY + "    opponents: greddy\n", "did you mean 'greedy'?"),
        (HEAD + BODY + "    clip: 20\n", "write 0.5 or 50%"),
        (HEAD + BODY + "    share: 20%\n", "stages[1].share"),
        (HEAD + BODY + "    epochs: true\n", "stages[1].epochs"),
        (HEAD + BODY + "    entropy: true\n", "stages[1].entropy"),
        (HEAD + BODY + "    learning_rate: [0,003, 0,0003]\n", "comma"),
        (HEAD + BODY + "    entropy: [0,5, 0,1]\n", "comma"),
        (HEAD + BODY + "scenarios: {first_blood: 1,5}\n", "comma"),
        (HEAD + BODY + "    opponents: {greedy: 1, Greedy: 2}\n", "greedy is given twice"),
        (HEAD + BODY + "  - {kind: clone, teacher_plays: [80, 0]}\n", "from 0 to 1, not 80"),
        (HEAD + BODY + "steps: 5\n", "either as `minutes` or as `steps`"),
        (HEAD + BODY + "scenarios: first_blod\n", "did you mean 'first_blood'?"),
        (HEAD + BODY + "scenarios: generated.small.999999-1000001\n", "small.1000000 is in the test set"),
        (HEAD + BODY + "scenarios: generated.small.0-99999\n", "at most 1024 battles"),
        (HEAD + BODY + "device: abacus\n", "cannot use 'abacus'"),
        (HEAD + BODY + "delegate: cooking\n", "cannot delegate 'cooking'"),
        (HEAD + BODY + "start_from: greedy\n", "greedy has no network that can be fine-tuned"),
        (HEAD + BODY + "rollouts: {games: 4096, length: 8192}\n", "lower games or length"),
        (HEAD.replace("1", "2") + BODY, "reads version 1, not 2"),
    ],
)
def test_a_bad_recipe_is_refused_with_the_fix_before_anything_is_written(text, words, tmp_path, command):
    (tmp_path / "recipe.yaml").write_text(text)
    code, _, errors = command("train", tmp_path / "recipe.yaml", "--out", tmp_path / "run")
    assert (code, errors.count("\n")) == (2, 1)
    assert words in errors
    assert "recipe.yaml" in errors
    assert not (tmp_path / "run").exists()


def test_numbers_and_mixes_mean_what_was_typed(tmp_path):
    stage = "- kind: clone\n  teacher_plays: [80%, 0]\n  learning_rate: !!float 5e-4\n"
    stage += "  opponents:\n  - greedy: 3\n  - random\n"
    (tmp_path / "recipe.yaml").write_text(HEAD + "steps: 2.5e6\nstages:\n" + stage)
    recipe = read_recipe(tmp_path / "recipe.yaml")
    (read,) = recipe.stages
    assert (recipe.steps, read.teacher_plays, read.learning_rate) == (2_500_000, (0.8, 0), (0.0005,))
    assert read.opponents == {"greedy": 3, "random": 1}


def test_test_battles_can_be_asked_for(small):
    (group,) = scenario_groups(small(scenarios="generated.small.1000000-1000001", allow_test_battles=True))
    assert group.scenarios == ("generated.small.1000000", "generated.small.1000001")


def test_a_scenario_file_is_found_beside_its_recipe(tmp_path):
    (tmp_path / "own.yaml").write_text("format: ty-env scenario\nversion: 1\nbased_on: first_blood\n")
    (tmp_path / "recipe.yaml").write_text(HEAD + BODY + "scenarios: [own.yaml, all]\n")
    assert len(scenario_groups(read_recipe(tmp_path / "recipe.yaml"))) == 9
