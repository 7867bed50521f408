"""A program's platoon orders in one game, and the commander that carries them out."""

from ty_agents.protocol.messages import Json, Orders
from ty_env import Commander, View


class StandingOrders:
    def __init__(self, side: str, seed: int) -> None:
        self.commander = Commander(seed)
        self.commander.reset(side, seed)
        self._turn: int | None = None
        self._refused: list[str] = []

    def are_due(self, view: View) -> bool:
        """Whether the program has yet to be asked in this turn. The set-up counts as turn 0."""
        return view.turn != self._turn

    def report(self, view: View) -> Json:
        """The keys of a `command` request that tell of the platoons and their orders."""
        self.commander.see(view)
        self._turn, standing = view.turn, self.commander.orders
        platoons = [
            each | standing.get(each["name"], {"order": "auto", "at": None}) for each in view.platoons()
        ]
        return {"platoons": platoons, "support": self.commander.supported, "refused": self._refused}

    def give(self, reply: Orders) -> None:
        """Each order that names something unknown is refused, and the next report says why."""
        self._refused = []
        for each in reply.orders:
            try:
                self.commander.order(each.platoon, each.order, each.at)
            except ValueError as error:
                self._refused.append(f"{each.platoon}: {error}")
        try:
            if "support" in reply.model_fields_set:
                self.commander.support(reply.support, reply.smoke)
        except ValueError as error:
            self._refused.append(f"support: {error}")
