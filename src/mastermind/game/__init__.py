"""The rules of the game. Standard library only, and nothing here lists all codes."""
