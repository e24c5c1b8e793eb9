"""Solvers. Importing `solvers` is cheap; the rest loads when a move is asked for."""
