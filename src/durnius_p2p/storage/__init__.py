"""The data folder on a computer: logs, seat files, the history and the settings."""
