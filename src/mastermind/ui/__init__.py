"""The front ends. Each draws the state of a session, and sends it commands."""
