"""The four spaCy components, their swappable parts and the presets."""
