"""Whole evenings of real sessions, on a simulated clock, network and disk. One seed decides everything."""
