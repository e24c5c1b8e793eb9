"""The HTTP server. Each protocol is a thin translation onto sessions."""
