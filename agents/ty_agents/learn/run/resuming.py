"""Which recipe a resumed run goes on with. An edit is either honoured or refused, and never ignored."""

from pathlib import Path

from ty_agents.learn.recipe import Recipe, read_recipe
from ty_agents.learn.run import folder as files

MAY_CHANGE = (
    "minutes",
    "steps",
    "device",
    "threads",
    "rollouts",
    "checkpoint_seconds",
    "time_limit",
    "report",
    "metrics",
    "cross_table",
)


def changed_keys(before: Recipe, after: Recipe) -> list[str]:
    keys = Recipe.model_fields.keys() - {"format", "version"}
    return sorted(key for key in keys if getattr(before, key) != getattr(after, key))


def resumed_recipe(folder: Path, config: Path | None) -> tuple[Recipe, Recipe]:
    """The run's recipe with the edits made since, and the recipe as its own file has it.

    A key that is as it was in the file keeps the value that the command line gave it then. With no `config`,
    the edits are those made to the folder's copy of the recipe.
    """
    recorded, written = files.recorded_recipes(folder)
    copy = folder / files.RECIPE
    if config is None or (copy.exists() and config.exists() and config.samefile(copy)):
        return _edited_copy(folder, recorded) or recorded, written
    edited = read_recipe(config)
    keys = set(changed_keys(written, edited))
    if keys & {"minutes", "steps"}:
        keys |= {"minutes", "steps"}
    kept = {key: value for key, value in recorded.to_dict().items() if key not in keys}
    return Recipe.read(
        kept | edited.model_dump(mode="json", include=keys, exclude_unset=True), config
    ), edited


def checked_changes(folder: Path, recipe: Recipe) -> list[str]:
    """The keys in which `recipe` differs from the run's. Raises ValueError if the run cannot honour one."""
    recorded = files.recorded_recipes(folder)[0]
    changed = changed_keys(recorded, recipe)
    for key in changed:
        if key not in MAY_CHANGE:
            raise ValueError(
                f"{folder}: `{key}` cannot change when a run is resumed; leave it as it was, "
                "or begin a new run with `start_from` this one"
            )
    if (copy := _edited_copy(folder, recorded)) is not None:
        for key in set(changed_keys(recorded, copy)).intersection(changed_keys(copy, recipe)):
            raise ValueError(
                f"{folder / files.RECIPE}: its `{key}` was edited, and this command gives another; "
                "resume with --resume and --out alone, or delete that file"
            )
    return changed


def _edited_copy(folder: Path, recorded: Recipe) -> Recipe | None:
    file = folder / files.RECIPE
    if not file.exists() or file.read_bytes() == files.recipe_text(recorded).encode():
        return None
    return read_recipe(file)
