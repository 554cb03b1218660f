"""The rulings, and finding the one that answers a question."""
