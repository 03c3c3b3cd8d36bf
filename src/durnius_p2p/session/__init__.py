"""An evening at one table, with no I/O: commands, messages and the time go in; see `session.py`."""
