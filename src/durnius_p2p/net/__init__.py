"""Discovery, admission and links: getting authenticated messages between machines, on trio."""
