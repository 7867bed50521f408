"""What a kit's records must say: the same as Python's positions, orders, events and platoons."""

from ty_env.portable.declarations import record_table

VIEWERS = {"us": "us", "soviet": "soviet", "umpire": None}
FIELDS = {
    name: [field["name"] for field in each["fields"]] for name, each in record_table()["records"].items()
}


def shown(entry, keys=None):
    """Without the keys at their defaults, which either writer may leave out."""
    return {key: value for key, value in entry.items() if value and (keys is None or key in keys)}


def assert_same_view(found, view):
    position = view.to_dict()
    clock = ("turn", "phase", "phasing", "to_act", "initiative", "decision", "chemical")
    state = shown(position, clock) | shown(position["result"] or {}, ("winner", "ending", "reason"))
    assert shown(found, set(FIELDS["State"]) - {"us", "soviet"}) == state | shown(
        position.get("conditions", {})
    )
    for side, tally in position["sides"].items():
        assert shown(found[side]) == shown(tally, FIELDS["Tally"])
    keys = set(FIELDS["Unit"]) - {"active"}
    assert [shown(unit, keys) for unit in found["units"]] == [shown(unit, keys) for unit in position["units"]]
    assert [*map(shown, found["markers"])] == [shown(each, FIELDS["Marker"]) for each in position["markers"]]


def assert_same_moment(moment, game):
    """`moment` has `orders` by action, and by viewer `views`, `platoons` and the last of the `events`."""
    for name, side in VIEWERS.items():
        view = game.view(side)
        assert_same_view(moment["views"][name], view)
        since, events = moment["events"][name]
        assert events == [
            {
                key: value
                for key, value in event.items()
                if key not in ("text", "reason") and value is not None
            }
            for event in view.events(since)
        ]
        if side:
            assert [shown(each, ("name", "units")) for each in moment["platoons"][name]] == view.platoons()
    for action, order in moment["orders"].items():
        assert order == game.view(game.to_act).order(int(action))
