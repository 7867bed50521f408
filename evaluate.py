"""Score one agent against another: `python evaluate.py doctrine greedy --scenario first_blood`."""

from ty_agents.cli import run_as_script

if __name__ == "__main__":
    run_as_script("evaluate")
