"""The mention table, and the rules that fill it and pair its rows."""
