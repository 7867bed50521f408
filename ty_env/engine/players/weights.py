"""What `doctrine` weighs. The values are in `ty_env/data/doctrine.yaml`, in units of one M1."""

from ty_env.engine.records.fields import F64, record


@record
class Weights:
    # What a unit's loss would cost, beside its value.
    life: F64
    """Any unit."""
    leader: F64
    """Morale points, as a share of those left."""
    desperation: F64
    """The share of the force below which that fades, since leaders alone win nothing."""
    counted: F64
    """Any unit, when kills decide."""
    escape: F64
    """Any unit, when exits decide."""
    odds: F64
    """How far being the stronger side lessens it."""
    tempo: F64
    """How far the prospect of two player-turns in a row lessens it."""
    last_turn: F64
    """How far the last turn lessens it."""
    # Danger in a hex, for each unit of that cost.
    threat: F64
    """Fire that could reach it in the open."""
    pressure: F64
    """Enemies that could drive up to it."""
    evasion: F64
    """The same, more when kills decide."""
    exposure: F64
    """Being unconcealed at all."""
    hidden_threat: F64
    """As `threat`, where it is concealed."""
    hidden_pressure: F64
    """As `pressure`, where it is concealed."""
    hidden_evasion: F64
    """As `evasion`, where it is concealed."""
    overwatch: F64
    """Reaction fire on the way."""
    hazard: F64
    """Mines, ditches and shells."""
    engineering: F64
    """Bridging a river or ditch, or clearing mines, on the army's way."""
    alone: F64
    """Being ahead of the attack's main body, near the enemy."""
    # The worth of a hex.
    shot: F64
    """The shot that it offers this turn."""
    stopped: F64
    """How far reaction fire on the way lessens that."""
    opportunity: F64
    """Targets for later."""
    cover: F64
    """Woods, a town or an entrenchment."""
    overlook: F64
    """A field of fire over the approaches."""
    command: F64
    """A leader within reach."""
    crowd: F64
    """Against each four friends in it."""
    shelled_crowd: F64
    """The same, more while the enemy has shells."""
    standoff: F64
    """At set-up, distance from the enemy."""
    skyline: F64
    """At set-up, against standing unconcealed in wide view."""
    watch: F64
    """Staying in a firing position, with the enemy near."""
    rest: F64
    """Staying at all."""
    # The goal and the clock.
    advance: F64
    """Each move nearer to the goal."""
    advance_late: F64
    """The same, growing with the clock."""
    exit_advance: F64
    """The same, more for an exit."""
    follow: F64
    """The share of all that for a unit without a tank's gun, unless it has to leave the map."""
    hurry: F64
    """Each move by which it would be late."""
    reserve: F64
    """Turns to keep in hand."""
    fight_time: F64
    """The share of the turns left to keep for clearing a zone."""
    hold: F64
    """Being in a zone to be taken or kept."""
    hold_late: F64
    """The same, toward the end."""
    keep: F64
    """The same, when few others are there and the attacker can win at any time."""
    block: F64
    """Each move by which the attack is nearer to the goal than this unit."""
    hunt: F64
    """Each move nearer to the enemy, when kills decide."""
    dismount: F64
    """The pressure and threat at which troops get down."""
    # Fire.
    harm: F64
    """Damage or a pin, against a kill."""
    target: F64
    """Any target, beside its value."""
    target_leader: F64
    """Its morale points, as a share of those left."""
    target_in_goal: F64
    """Its standing in a zone to be taken."""
    target_counted: F64
    """Its being a vehicle, when kills decide."""
    target_weakened: F64
    """How far damage or a pin lessens its value."""
    wait: F64
    """Holding a first attack for a better shot after moving."""
    missile_halt: F64
    """Against a missile that keeps its carrier from advancing."""
    reveal: F64
    """Against firing from concealment, by the danger that it brings."""
    react: F64
    """The least worth of a reaction shot."""
    # Orders and support.
    lead: F64
    """Moving valuable units later, after others have drawn fire."""
    engaged: F64
    """The engagement from which to play first."""
    mission: F64
    """The least worth of a fire mission."""
    salvo: F64
    """The least worth of a salvo."""
    smoke: F64
    """Blinding the enemy."""
    mines: F64
    """Scattering mines on the approaches."""
    chemical: F64
    """Blunting all direct fire, when the goal is an exit."""
    air: F64
    """The least worth of an aircraft's pass."""
