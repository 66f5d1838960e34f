"""What a `Conversation` remembers of earlier turns, and the Doc that it makes of that."""
