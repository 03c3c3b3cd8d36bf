"""The game itself: pure, deterministic, and blind to how cards are hidden. See docs/rules.md."""
