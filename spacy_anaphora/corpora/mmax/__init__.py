"""The XML formats of the annotation tools MMAX and MMAX2."""
