"""Gold data as the trainable stages need it."""
