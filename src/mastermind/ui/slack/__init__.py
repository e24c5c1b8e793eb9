"""The Slack bot translates messages into the commands of remote sessions. It holds no rules."""
