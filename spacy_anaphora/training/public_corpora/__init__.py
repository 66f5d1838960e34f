"""The recipes that make train, dev and test sets of the public corpora that project.yml pins.

Each language has a module, listed in `preparing.LANGUAGES`, with:

- `MEMBERS`: for each archive, its folder and a pattern whose group is a file's path within it;
- `list_files(root)`: the files of each set, named like "train/gap";
- `SHA256`: the checksum of those files;
- `is_non_commercial(file)` and `read(name, files, report)`.
"""

from pathlib import Path

ASSETS = Path("assets")
"""Relative to the working folder, which `spacy project run` makes the project's."""
