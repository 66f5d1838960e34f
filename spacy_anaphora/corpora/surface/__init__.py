"""Getting back the text as it was written, for corpora that only list its words."""
