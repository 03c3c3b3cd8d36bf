"""Coverage-guided fuzzing of the parsers: `python -m tests.fuzz log|record|wire`. It needs atheris."""
