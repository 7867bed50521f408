"""A game's events as the lines of the browser's log, which also says when an attack came to nothing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from ty_agents.serve.map_layers import Json
from ty_env.notation.words import called, capital
from ty_env.text.wording import Position, unit_key

_KEYS = ("event", "turn", "side", "hex", "at", "direction", "phase", "result", "salvo", "text")
_HARM = ("destroyed", "damaged", "pinned", "driven_off", "dummy_removed", "hull_damaged", "turret_damaged")
_AIR_CAUSES = ("strafing", "bombs")


class LogLines:
    def __init__(self) -> None:
        self._flight: Json | None = None
        """The event that began an air attack, for as long as it has not been seen to attack anything."""

    def told(self, events: Sequence[Json], units: Mapping[str, Position]) -> Iterator[Json]:
        """The lines of one frame, whose units are given."""
        for place, event in enumerate(events):
            key = _key(event)
            if self._flight and event["event"] in ("flies", "moves", "phase", "over"):
                yield from self._in_vain()
            if event["event"] == "flies" and "at" in event:
                self._flight = event
            elif self._flight and _attacks_or_is_stopped(self._flight, event):
                self._flight = None
            line = {name: event[name] for name in _KEYS if name in event} | ({"unit": key} if key else {})
            if event["event"] == "attacked" and event["result"] != "miss":
                harmed = _harms(key, events[place + 1 :])
                words = f"{'a hit' if harmed else 'no effect'} ({event['result']})"
                line["text"] = event["text"].removesuffix(event["result"]) + words
                line["result"] = event["result"] if harmed else "harmless"
            yield line
        if self._flight and units.get(_key(self._flight) or "", {}).get("status", "on_map") != "on_map":
            yield from self._in_vain()

    def _in_vain(self) -> Iterator[Json]:
        flight, self._flight = self._flight, None
        assert flight is not None
        text = f"{capital(called(flight['unit']))} finds no target at {flight['at']}, and its pass is spent"
        yield {
            "event": "no_target",
            "turn": flight["turn"],
            "side": flight["side"],
            "hex": flight["at"],
            "text": text,
        }


def _key(event: Json) -> str | None:
    unit = event.get("unit")
    named = isinstance(unit, dict) and "side" in event
    return unit_key({"side": event["side"], "row": event["unit"].get("row")}) if named else None


def _attacks_or_is_stopped(flight: Json, event: Json) -> bool:
    stopped = event["event"] in _HARM and _key(event) == _key(flight)
    return stopped or event.get("cause") in _AIR_CAUSES or event["event"] == "sortie_roll"


def _harms(key: str | None, following: Sequence[Json]) -> bool:
    """Whether the unit comes to harm before it is next attacked or moves on."""
    own = (event["event"] for event in following if _key(event) == key)
    return any(kind in _HARM for kind in takewhile(lambda kind: kind not in ("attacked", "moves"), own))
