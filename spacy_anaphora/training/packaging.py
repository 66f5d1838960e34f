"""Build a wheel of a trained pipeline, and one of spacy_anaphora, which it requires."""

import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version as installed_version
from pathlib import Path

import srsly
from spacy.cli.package import package as write_package

from ..errors import AnaphoraError

PROJECT = Path(__file__).parents[2]
SOURCES = ("spacy_anaphora", "setup.cfg", "pyproject.toml", "README.md", "LICENSE")


def build_wheels(
    pipeline: Path, output: Path, *, name: str, version: str, meta: Path | None
) -> list[str]:
    """The wheels' names. Ours is built only in a checkout: an installed copy lacks the sources."""
    if not (pipeline / "meta.json").is_file():
        raise AnaphoraError(f"{pipeline} is not the folder of a saved pipeline.")
    base = srsly.read_json(pipeline / "meta.json")
    own = {} if meta is None else srsly.read_json(meta)
    about = {"description": f"{base['lang']}_{base['name']} with coreference resolution", **own}
    about["sources"] = [*(base.get("sources") or []), *own.get("sources", [])]
    # Left to itself, spaCy would pin our minor version; later releases load this pipeline too.
    requirement = f"spacy_anaphora>={installed_version('spacy_anaphora')}"
    about["requirements"] = [*base.get("requirements", []), requirement]
    about |= {"author": "", "email": "", "url": ""}

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        srsly.write_json(folder / "meta.json", base | about)
        write_package(
            pipeline, folder, folder / "meta.json", name=name, version=version, create_sdist=False
        )
        wheels = [_build_wheel(folder / f"{base['lang']}_{name}-{version}", output)]
        if all((PROJECT / source).exists() for source in SOURCES):
            (folder / "plugin").mkdir()
            for source in SOURCES:
                copy = shutil.copytree if (PROJECT / source).is_dir() else shutil.copy
                copy(PROJECT / source, folder / "plugin" / source)
            wheels.append(_build_wheel(folder / "plugin", output))
    return wheels


def _build_wheel(source: Path, output: Path) -> str:
    """Without isolation, the build needs no network."""
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", str(output)]
    done = subprocess.run([*build, str(source)], capture_output=True, text=True, check=False)
    if done.returncode:
        raise AnaphoraError(
            f"{done.stdout}{done.stderr}\nThe build failed. It needs the extra `project`."
        )
    return done.stdout.split()[-1]
