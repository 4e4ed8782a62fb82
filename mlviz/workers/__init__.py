"""The processes that do all computing, so that the server itself only passes messages."""
