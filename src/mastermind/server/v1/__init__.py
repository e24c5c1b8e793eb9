"""`/api/v1`: every mode, for players who hold a token. See docs/api.md."""
