"""The module of each verb that Pathfinder adds, in the order that help lists them."""

VERBS = {
    "hit": "attack",
    "attack": "attack",
    "strike": "strikes",
    "use": "strikes",
    "block": "shields",
    "raise": "shields",
    "lower": "shields",
    "persist": "attack",
    "break": "attack",
    "destroy": "attack",
    "repair": "repair",
    "heal": "repair",
    "stabilize": "recovery",
    "treat": "recovery",
    "rest": "recovery",
    "wait": "recovery",
    "check": "checks",
    "odds": "odds",
}
