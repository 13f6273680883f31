"""Building a legal force to a budget."""
