"""The terminal front end. Rich is imported only to draw at a real terminal."""
