"""Install spaCy pipelines into this Python: get_pipelines.py NAME...

Each source is tried until none is missing: the Python that this environment was made from (a conda
environment, say), conda-forge, and `spacy download`.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.metadata import version
from pathlib import Path

SITE = Path(sysconfig.get_path("purelib"))
SERIES = ".".join(version("spacy").split(".")[:2])


def install(names: list[str]) -> None:
    for source in (_from_base_python, _from_conda, _from_spacy):
        if missing := _missing(names):
            source(missing)
    if missing := _missing(names):
        sys.exit(
            f"error: could not get spaCy's {' and '.join(missing)}. Do one of these:\n"
            "- Put micromamba, mamba or conda on the PATH, to take it from conda-forge "
            f"({' '.join(_conda_packages(missing))}).\n"
            f"- Download the wheel of version {SERIES} from https://spacy.io/models on another "
            f"machine, and run: {sys.executable} -m pip install FILE.whl"
        )


def _missing(names: list[str]) -> list[str]:
    folders = [SITE, *map(Path, sys.path)]
    return [name for name in names if not any((each / name).is_dir() for each in folders)]


def _from_base_python(names: list[str]) -> None:
    for prefix in filter(None, (sys.base_prefix, os.environ.get("CONDA_PREFIX"))):
        for site in [
            *Path(prefix).glob("lib/python*/site-packages"),
            Path(prefix, "Lib/site-packages"),
        ]:
            _copy(site, _missing(names))


def _from_conda(names: list[str]) -> None:
    """The packages are plain files, so they are unpacked in a scratch prefix and copied here."""
    # In an activated shell, `conda` is a function, and the program is named by a variable.
    programs = ["micromamba", "mamba", "conda", os.getenv("MAMBA_EXE"), os.getenv("CONDA_EXE")]
    conda = next(filter(None, map(shutil.which, filter(None, programs))), None)
    if conda is None:
        return
    with tempfile.TemporaryDirectory() as scratch:
        prefix = Path(scratch) / "prefix"
        options = ["--yes", "--quiet", "--no-deps", "--override-channels", "-c", "conda-forge"]
        command = [conda, "create", "--prefix", str(prefix), *options, *_conda_packages(names)]
        if subprocess.run(command, check=False).returncode == 0:
            for site in {info.parent for info in prefix.rglob("*.dist-info")}:
                _copy(site, _missing(names))


def _from_spacy(names: list[str]) -> None:
    for name in names:
        command = [sys.executable, "-m", "spacy", "download", name]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            print(f"`spacy download {name}` failed. {cause}", file=sys.stderr)


def _conda_packages(names: list[str]) -> list[str]:
    return [f"spacy-model-{name}={SERIES}" for name in names]


def _copy(site: Path, names: list[str]) -> None:
    """A pipeline's own folder appears last and whole, since it is what counts as installed."""
    for name in names:
        for info in site.glob(f"{name}-{SERIES}.*.dist-info"):
            shutil.copytree(info, SITE / info.name, dirs_exist_ok=True)
            with tempfile.TemporaryDirectory(dir=SITE) as drafts:
                Path(shutil.copytree(site / name, Path(drafts, name))).rename(SITE / name)


if __name__ == "__main__":
    install(sys.argv[1:])
