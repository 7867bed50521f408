"""Which rule clauses have a test that runs and that can fail."""

import ast
import re
from functools import cache
from pathlib import Path

TESTS = Path(__file__).parent


def _checks_something(function):
    """Whether it asserts something that is not a constant, or expects an exception."""
    for node in ast.walk(function):
        if isinstance(node, ast.Assert) and any(isinstance(part, ast.Name) for part in ast.walk(node.test)):
            return True
        if isinstance(node, ast.Attribute) and node.attr == "raises":
            return True
    return False


def _is_turned_off(nodes):
    return any(re.search(r"\b(skip|skipif|xfail)\b", ast.unparse(node)) for node in nodes)


def clauses_checked_in(source):
    """The clause ids, such as `FF-12`, in the names of a test module's working tests."""
    body = ast.parse(source).body
    marks = [node for node in body if isinstance(node, ast.Assign) and "pytestmark" in ast.unparse(node)]
    # Of two functions with one name, pytest sees only the later.
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    return {
        f"{topic.upper()}-{number}"
        for name, function in functions.items()
        if name.startswith("test_")
        and _checks_something(function)
        and not _is_turned_off([*marks, *function.decorator_list])
        for topic, number in re.findall(r"_([a-z]+)_(\d+)(?=_|$)", name)
    }


@cache
def checked_clauses():
    return {id for path in TESTS.rglob("test_*.py") for id in clauses_checked_in(path.read_text("utf-8"))}
