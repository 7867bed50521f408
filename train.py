"""Train an agent from a recipe: `python train.py configs/demo.yaml`."""

from ty_agents.cli import run_as_script

if __name__ == "__main__":
    run_as_script("train")
