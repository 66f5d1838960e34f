"""Build a wheel of a trained pipeline, and one of spacy_anaphora, which it requires."""

import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import version as installed_version
from pathlib import Path
from typing import Annotated

import srsly
import typer
from spacy.cli.package import package as write_package

from spacy_anaphora.cli import run

PROJECT = Path(__file__).parent.parent
SOURCES = ("spacy_anaphora", "setup.cfg", "pyproject.toml", "README.md", "LICENSE")


def package(
    pipeline: Path,
    output: Path,
    name: Annotated[str, typer.Option()],
    version: Annotated[str, typer.Option()],
    meta: Annotated[Path | None, typer.Option(help="JSON: description, license, sources.")] = None,
) -> None:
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
        _build_wheel(folder / f"{base['lang']}_{name}-{version}", output)
        for source in SOURCES:
            copy = shutil.copytree if (PROJECT / source).is_dir() else shutil.copy
            (folder / "plugin").mkdir(exist_ok=True)
            copy(PROJECT / source, folder / "plugin" / source)
        _build_wheel(folder / "plugin", output)
    print(f"Install with: pip install {output / '*.whl'}")


def _build_wheel(source: Path, output: Path) -> None:
    """Without isolation, the build needs no network."""
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", str(output)]
    done = subprocess.run([*build, str(source)], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(
            f"{done.stdout}{done.stderr}\nThe build failed. It needs: pip install '.[project]'"
        )
    print(done.stdout.splitlines()[-1])


if __name__ == "__main__":
    run(package)
