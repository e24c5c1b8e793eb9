"""What the page needs to run with no server. This Python runs in a worker of the browser."""
