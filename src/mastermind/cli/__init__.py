"""The `mastermind` command. A command imports its front end only when it is run."""
