"""The mid-end: the flow of a game, written once for every front end. See docs/architecture.md."""
