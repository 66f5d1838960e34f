"""The viewer: Docs as one self-contained HTML page."""
