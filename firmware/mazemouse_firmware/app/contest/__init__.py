"""Contest mode: the whole job from two buttons and three LEDs. docs/contest.md is the card."""
