"""The plans by which rooms are joined."""

PLAN_DESCRIPTIONS = {
    "line": "One room behind the other",
    "winding": "One room after the other, round corners",
    "hub": "Around a hall, in any order; each opens one seal of the last door",
    "placed": "As they stand, in architecture of your own",
}
