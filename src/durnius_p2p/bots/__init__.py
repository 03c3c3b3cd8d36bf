"""Computer players: a view in, a move out. They see what a person in their seat would, and no more."""
