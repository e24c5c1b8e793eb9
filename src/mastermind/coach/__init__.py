"""The coach helps a player, with data and sentences that any front end can show. It loads NumPy."""
