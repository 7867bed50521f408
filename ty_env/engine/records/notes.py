"""The notes that stand under a class's fields or members, which schemas, logs and docs quote."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


@cache
def _notes_in(module: str) -> dict[str, dict[str, str]]:
    classes = ast.parse(inspect.getsource(sys.modules[module])).body
    return {
        node.name: {
            ast.unparse(field.target if isinstance(field, ast.AnnAssign) else field.targets[0]): " ".join(
                str(note.value.value).split()
            )
            for field, note in pairwise(node.body)
            if isinstance(field, ast.AnnAssign | ast.Assign)
            and isinstance(note, ast.Expr)
            and isinstance(note.value, ast.Constant)
        }
        for node in classes
        if isinstance(node, ast.ClassDef)
    }


def notes_of(cls: type) -> dict[str, str]:
    parts = getattr(cls, "_parts_", (cls,))
    return {name: note for part in parts for name, note in _notes_in(part.__module__)[part.__name__].items()}
