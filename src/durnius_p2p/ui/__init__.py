"""Front ends. Each has `async def run(desk)`: it draws scenes, sends commands, and holds no rules."""
