"""A running seat: the lobby, the match, their files, and the interface that front ends use."""
