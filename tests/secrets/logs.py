"""Whether a side's log tells more than its views do, judged against the true game."""

from tests.secrets.twins import rows_of
from ty_env.terms import SIDES

OWNERS_ONLY = {
    *("entry_edge", "sets_up", "works", "plots", "poses", "out_of_command"),
    *("air_call", "air_points", "sortie_lost", "recovered", "flare_laid", "out_of_smoke", "runs_out"),
    *("mission_drifts", "plots_blind", "ordered_out"),
}


def rolls_for_itself(event):
    """FEW-37: the die by which a force joins is one public roll, whatever the types of its counters."""
    return "die" in event and event["event"] != "joins"


class LogReader:
    """Give it the game after each decision."""

    def __init__(self):
        self.read = dict.fromkeys(SIDES, 0)

    def secrets(self, game):
        """The new events of each side that only its enemy should have."""
        for index, side in enumerate(SIDES):
            events = game.view(side).events(self.read[side])
            self.read[side] += len(events)
            enemies = rows_of(game, 1 - index) if events else ()
            veiled = {unit.handle for unit in enemies if unit.anonymous}
            new_wave = any(event["event"] == "new_wave" for event in events)
            for event in events:
                unit = event.get("unit", {})
                if event.get("side") == side and event["event"] == "spotted":
                    yield event
                if event.get("side") == SIDES[1 - index]:
                    telling = "type" in unit or "roll" in event or rolls_for_itself(event)
                    unmasks = unit.get("row") in veiled and not new_wave and telling
                    failed = event["event"] == "demolition" and event["roll"] < 6
                    if unmasks or failed or event["event"] in OWNERS_ONLY:
                        yield event
