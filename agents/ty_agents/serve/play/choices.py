"""A decision laid out for the browser. Everything here reads one side's view, so nothing can leak."""

from ty_agents.serve.map_layers import Json
from ty_agents.serve.play.prompts import NOTHING_TO_CLICK, PROMPTS
from ty_agents.serve.play.strike_notes import strike_notes
from ty_env import View, decisions
from ty_env.layout import FIRST_HEX_ACTION, UNIT_ACTIONS
from ty_env.notation import words
from ty_env.notation.orders import FLAK_ODDS
from ty_env.strikes import Strikes
from ty_env.text.wording import unit_key

_UNCOUNTED_POINTS = 30
"""Movement points past which only helicopters go, and nobody counts."""


def is_pick(view: View, action: int) -> bool:
    """Whether the action only names a unit, so that the page can try it out before it is played."""
    return action in UNIT_ACTIONS and decisions.can_preview(view, action)


def after_pick(view: View, action: int) -> View:
    if not is_pick(view, view.checked_action(action)):
        raise ValueError(f"action {action} does not pick a unit")
    return decisions.preview(view, action)


def decision(view: View) -> Json:
    strikes, unit = Strikes(view), decisions.subject(view)
    actions = view.legal_actions().tolist()
    choices = [choice(view, action) | strike_notes(view, strikes.of(action)) for action in actions]
    work = words.WORK_WORDS.get(choices[-1].get("work", ""), "a work")
    heading, help = PROMPTS.get(view.decision or "") or (
        words.capital(decisions.pack_question(view)),
        "Click a lit hex." if choices[-1]["action"] >= FIRST_HEX_ACTION else "",
    )
    reminder, clickable = _reminder(view), any("hex" in each or "direction" in each for each in choices)
    if help.startswith("Click") and not clickable:
        reminder, help = "", NOTHING_TO_CLICK.get(view.decision or "", "")
    landing = "after your last attacks" if decisions.shells_land_early(view) else "at the end of the turn"
    return {
        "kind": view.decision,
        "heading": heading.format(unit=words.called(unit) if unit else "", work=work),
        "help": f"{reminder} {help.format(landing=landing)}".strip(),
        "unit": unit and unit_key(unit),
        "hex": decisions.location(view),
        "choices": choices,
    }


def _reminder(view: View) -> str:
    """The figures that the decision turns on."""
    if view.decision == "move":
        return f"{left:g} MP left." if (left := decisions.movement_left(view)) < _UNCOUNTED_POINTS else ""
    if view.decision in ("observer", "salvo"):
        salvoes, stock = decisions.salvoes_left(view)
        kinds = [f"{count} {words.SALVO_WORDS.get(name, name)}" for name, count in stock.items()]
        return f"Salvoes left: {salvoes}, from {words.listed(kinds, 'and')}."
    if view.decision == "anchor":
        return f"{words.capital(words.listed(decisions.group_names(view), 'and'))}."
    return ""


def choice(view: View, action: int) -> Json:
    order = view.order(action)
    shown: Json = {"action": action, "text": view.describe(action)}
    shown |= {key: order[key] for key in ("do", "hex", "path", "cost", "odds", "work") if key in order}
    if direction := order.get("facing") or order.get("direction"):
        shown["direction"] = direction
    if action in UNIT_ACTIONS:
        shown["unit"] = unit_key({"side": view.side, "row": action - UNIT_ACTIONS.start})
        shown["pick"] = is_pick(view, action)
    if order["do"] == "choose_firer":
        shown["column"], shown["best"] = (
            decisions.best_column(view, action),
            decisions.best_odds(view, action),
        )
    if order["do"] == "choose_group":
        shown["notes"] = [words.listed(decisions.group_names(view, action), "and")]
    if order["do"] == "fire":
        targets = zip(order["targets"], decisions.target_chances(view, action), strict=True)
        shown["notes"] = [_chances(order, target, *chances) for target, chances in targets]
        shown["notes"] += ["The shot falls on one of them, by chance."] * (len(order["targets"]) > 1)
    return shown


def _chances(order: Json, target: Json, kills: float, harms: float) -> str:
    main, lesser = "destroyed", "pinned" if order["category"] == "troop" else "damaged"
    if order["weapon"] == "flak":
        main = "driven off" if target["odds"] == FLAK_ODDS else "hit"
    more = f", {harms - kills:.0%} {lesser}" if harms - kills >= 0.005 else ""
    return f"{words.called(target)}: {kills:.0%} {main}{more}"


def in_sight(view: View, label: str, key: str | None) -> list[str]:
    """The hexes that can be seen from one, with the sights of the unit that has this `unit_key`, if any."""
    side, _, row = (key or "").partition(" ")
    return decisions.hexes_in_sight(view, label, (side, int(row)) if row.isdecimal() else None)
