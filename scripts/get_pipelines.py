"""Install spaCy pipelines into this Python: get_pipelines.py NAME...

They come from conda-forge where micromamba, mamba or conda is on the PATH, and otherwise through
`spacy download`.
"""

import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path

import spacy


def install(names: list[str]) -> None:
    missing = [name for name in names if find_spec(name) is None]
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        for name in missing:
            subprocess.run([sys.executable, "-m", "spacy", "download", name], check=True)
    elif missing:
        _install_from_conda(conda, missing)


def _install_from_conda(conda: str, names: list[str]) -> None:
    """The packages are plain files, so they are unpacked in a scratch prefix and moved here."""
    series = ".".join(spacy.__version__.split(".")[:2])
    packages = [f"spacy-model-{name}={series}" for name in names]
    site = Path(sysconfig.get_path("purelib"))
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "prefix"
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "-c", "conda-forge"]
        subprocess.run([conda, "create", "--prefix", str(prefix), *options, *packages], check=True)
        for name in names:
            info = next(prefix.rglob(f"{name}-*.dist-info"))
            for folder in (info, info.with_name(name)):
                shutil.copytree(folder, site / folder.name, dirs_exist_ok=True)


if __name__ == "__main__":
    install(sys.argv[1:])
