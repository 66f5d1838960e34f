"""A shallow parse, guessed from tags and word order, for languages that put the subject first."""
