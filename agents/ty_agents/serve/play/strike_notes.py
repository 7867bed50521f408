"""The area, odds and warnings that the page shows with a plot, a salvo or an air attack."""

from ty_agents.serve.map_layers import Json
from ty_env import View
from ty_env.notation.words import capital, listed
from ty_env.strikes import Effect, Strike

_MOST_LISTED = 8
_FATES = {
    "unknown": "the odds depend on what it is",
    "unspotted": "not spotted in its cover, so it cannot be attacked",
    "covered": "in the area",
}


def strike_notes(view: View, strike: Strike | None) -> Json:
    """A choice with a `warning` is played only when it is confirmed."""
    if strike is None or (view.decision == "plot" and not strike.effects):
        return {}
    effects = sorted((it for it in strike.effects if it.fate != "spared"), key=lambda effect: not effect.own)
    notes = [_line(effect) for effect in effects[:_MOST_LISTED]]
    notes += [f"And {len(effects) - _MOST_LISTED} more."] * (len(effects) > _MOST_LISTED)
    if spared := len(strike.effects) - len(effects):
        notes.append(
            f"It cannot harm {spared} {'other ' * bool(effects)}unit{'s' * (spared > 1)} in the area."
        )
    notes = notes or ["No known unit is in the area."]
    notes += ["The mission may first drift by a hex."] * strike.drifts
    return {"area": strike.area, "notes": notes, "warning": _warning(view, effects)}


def _line(effect: Effect) -> str:
    name = f"Your {effect.name}" if effect.own else capital(effect.name)
    if effect.fate != "attacked":
        return f"{name} in {effect.hex}: {_FATES[effect.fate]}"
    lesser = f", {effect.harm:.0%} {'pinned' if effect.is_troop else 'damaged'}" * (effect.harm > 0)
    odds = f" ({effect.odds})" if effect.odds else ""
    return f"{name} in {effect.hex}{odds}: {effect.destroy:.0%} destroyed{lesser}"


def _warning(view: View, effects: list[Effect]) -> str | None:
    """Smoke on friends may well be meant, so it is only noted."""
    lays_danger = view.decision in ("plot", "fascam_direction")
    harmful = ("attacked", "unknown", *["covered"] * lays_danger)
    if friends := [effect.name for effect in effects if effect.own and effect.fate in harmful]:
        names = listed(friends, "and") if len(friends) <= 3 else f"{len(friends)} units"
        return f"Danger to your own {names}."
    if view.decision == "air_target" and not any(effect.fate in harmful for effect in effects):
        return "You know of nothing there that can be attacked, and the pass will be spent."
    return None
