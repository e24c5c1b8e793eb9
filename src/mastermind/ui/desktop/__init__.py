"""The desktop app plays sessions in a Qt window."""
