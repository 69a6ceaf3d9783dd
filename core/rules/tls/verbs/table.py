"""The module of each verb that These Lucky Stars adds, in the order that help lists them."""

VERBS = {
    "hit": "attack",
    "attack": "attack",
    "strike": "striking",
    "shatter": "attack",
    "wound": "wounds",
    "raise": "equipment",
    "lower": "equipment",
    "break": "attack",
    "use": "equipment",
    "cover": "cover",
    "repair": "repair",
    "refill": "equipment",
    "heal": "repair",
    "reset": "repair",
    "stabilize": "repair",
    "dress": "wounds",
    "rest": "wounds",
    "check": "checks",
    "odds": "odds",
}
