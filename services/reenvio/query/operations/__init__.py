"""What a seller or an operator can do. The API and the dashboard both call these, and hold no rules."""
