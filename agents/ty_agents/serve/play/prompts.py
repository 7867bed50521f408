"""Words for the player: a heading and a line of help for each kind of decision."""

PROMPTS = {
    "entry_edge": ("Choose your entry edge", "The enemy learns it only when your first unit comes in."),
    "works": ("Place {work}", "Click a lit hex."),
    "group": ("Choose a group to set up", "The groups were drawn at random."),
    "anchor": ("Place the group of {unit}", "Click the hex around which it will gather."),
    "place": ("Set up {unit}", "Click a lit hex, or let the bot set up for you."),
    "place_facing": ("Face {unit}", "Click the way that it should face. Flank armour is thin."),
    "observer": ("Plot artillery", "Pick an observer. Its mission lands {landing}."),
    "plot": ("{unit} calls for fire", "Click any hex that it can see."),
    "copperhead": ("Name a Copperhead target", "The guided shell can strike one tank in the plotted hex."),
    "order": ("You have the initiative", "Choose whether to play first or second in this turn."),
    "firer": ("Declare your shots", "Pick a unit. The dice are rolled when the phase ends."),
    "target": ("{unit}: choose a target", "Click a target. Dice are rolled as the phase ends."),
    "activate": (
        "Move your units",
        "Pick a unit to see where it can go. One that stays takes a firing position.",
    ),
    "enter": ("Bring {unit} onto the map", "Click a lit hex on the edge."),
    "move": ("Move {unit}", "Click where it should stop, or step with the compass."),
    "facing": ("Face {unit}", "Click the way that it should face. Flank armour is thin."),
    "react": ("Reaction fire", "An enemy is exposed. Each unit may react once in this phase."),
    "react_target": ("Reaction fire: {unit}", "Each unit may react once in this phase."),
    "flight_start": ("Start the pass of {unit}", "Click the edge hex where it flies in."),
    "flight_direction": ("Choose a heading for {unit}", "Click the way that it should fly."),
    "air_attack": ("Choose the attack of {unit}", "It may also fly over without attacking."),
    "air_target": ("Aim {unit}", "Click a hex on its flight path."),
    "salvo": ("Your fire mission lands", "Choose the next salvo."),
    "fascam_direction": ("Scatter the mines", "Click the way in which the minefield should run."),
    "substitute": ("The Copperhead's target is gone", "Guide it onto another tank in the hex, or hold it."),
    "dummy_class": ("Your dummy is being shelled", "Choose what it should pass for."),
}
NOTHING_TO_CLICK = {"move": "It can go no further."}
"""The help in place of "Click ...", where no choice is a hex or a direction."""
ORDERS = {
    "advance": ("Go there together. Troops ride, and get down on arrival.", "Toward the goal"),
    "assault": ("Go there whatever the danger, and close with the enemy nearby.", "Toward the goal"),
    "hold": ("Go there and stay.", "Where it is"),
    "overwatch": ("Go until the place is in sight and in range, and stay.", "Where it is"),
    "withdraw": ("Go there, keeping out of the enemy's way and sight.", "Away from the enemy"),
    "auto": ("Cancel the order. The platoon then does as it sees fit.", None),
}
"""For each order to a platoon: what it does with a place, and where it leads without one."""
