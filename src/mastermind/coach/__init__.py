"""Help for a player, as data with sentences that any front end can show. It loads NumPy."""
