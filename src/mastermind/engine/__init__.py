"""The engine chooses guesses. Importing `solvers` is cheap, and the rest loads on first use."""
