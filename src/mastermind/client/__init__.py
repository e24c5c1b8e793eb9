"""HTTP clients: remote evaluators, and our own API."""
