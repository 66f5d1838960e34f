"""The formats that keep annotation apart from its text: brat, Glozz and LitBank's tables."""
