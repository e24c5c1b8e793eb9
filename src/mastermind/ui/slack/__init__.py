"""The Slack bot. It is a client of the HTTP API, and holds no rules."""
