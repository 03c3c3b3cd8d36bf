"""State in, `Scene` out: every page, dialog and sentence that a player reads, with no I/O."""
