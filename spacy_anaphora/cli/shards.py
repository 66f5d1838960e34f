"""`resolve --dask`: a task for each input file, which writes one output file and a receipt.

The receipt is written last, and says what the output was made from. A shard with a receipt that
still holds is not resolved again. A task may run twice, since it writes the same bytes.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from spacy.util import get_package_version

from ..corpora.report import Report, broken
from ..errors import AnaphoraError
from ..files import drafts_of, write_atomically
from .inputs import STDIN, Notice, Reader, Source
from .outputs import Result, write
from .reading import protect_inputs
from .running import Job, Outcome, outcomes

VERSION = 1


@dataclass(frozen=True)
class Shard:
    """What came of one input file: how many `records`, and whether an earlier run wrote them."""

    records: int
    notices: list[Notice]
    is_old: bool = False


def resolve_shards(
    job: Job, reader: Reader, sources: Sequence[Source], folder: Path, *, address: str, workers: int
) -> Generator[Shard, None, None]:
    """Each shard as it ends. `address` is a scheduler's, or "local" to start `workers` here."""
    if any(source.path == STDIN for source in sources):
        raise AnaphoraError("With --dask, the input is files that every worker can read.")
    if folder.is_file():
        raise broken(folder, None, "this is a file, and --dask writes one for each shard.")
    for name, count in Counter(source.name for source in sources).items():
        if count > 1:
            raise AnaphoraError(f"{count} inputs would be written to {name}.jsonl. Rename one.")
    try:
        from distributed import Client, KilledWorker, LocalCluster, as_completed
    except ImportError as error:
        raise AnaphoraError('--dask needs: pip install "spacy_anaphora[dask]"') from error

    if job.choice.model and Path(job.choice.model).is_dir():
        job = replace(job, choice=replace(job.choice, model=str(Path(job.choice.model).absolute())))
    targets = {source: folder.absolute() / f"{source.name}.jsonl" for source in sources}
    for target in filter(Path.is_symlink, targets.values()):
        protect_inputs((source.path for source in sources), target)
    with ExitStack() as stack:
        if address == "local":
            stack.callback(_remove_drafts, targets.values())  # once the workers are gone
            cluster = LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                # Its health check still listens, and would claim the dashboard's usual port.
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
                # Dask would restart a worker for holding its share of the machine's memory.
                memory_limit=None,
            )
            address = stack.enter_context(cluster).scheduler_address
        try:
            client = stack.enter_context(Client(address, set_as_default=False))
        except (OSError, ValueError) as error:
            raise AnaphoraError(f"No Dask scheduler answers at {address}: {error}") from error
        tasks = {}
        try:
            # A task carries only the options: each worker loads the pipeline for itself.
            for source, target in targets.items():
                shared = replace(source, path=source.path.absolute())
                task = client.submit(resolve_shard, job, reader, shared, target, pure=False)
                tasks[task] = source
            for task in as_completed(tasks, loop=client.loop):
                try:
                    yield task.result()
                except (KilledWorker, OSError) as error:
                    if client.status != "running":
                        raise
                    cause = f"{tasks[task].path}: the shard was not written: {error}"
                    yield Shard(0, [Notice(cause)])
        except AnaphoraError:
            raise
        except Exception as error:
            is_lost = isinstance(error, CancelledError) or client.status != "running"
            raise AnaphoraError(
                f"The Dask scheduler at {address} was lost. Run the command again to resume."
                if is_lost
                else f"Dask could not run a shard ({type(error).__name__}: {error}). The scheduler "
                "and every worker need the same release of spacy_anaphora as this machine."
            ) from error


def _remove_drafts(targets: Iterable[Path]) -> None:
    for target in targets:
        for draft in drafts_of(target):
            draft.unlink(missing_ok=True)


def resolve_shard(job: Job, reader: Reader, source: Source, target: Path) -> Shard:
    receipt = target.with_name(f".{target.name}.done")
    origin = {"version": VERSION, "input": _digest(source.path), **_settings(job, reader, source)}
    shard = _finished(receipt, origin, target)
    if shard is None:
        receipt.unlink(missing_ok=True)
        notices: list[Notice] = []
        records = 0

        def results(found: Iterable[Outcome]) -> Iterator[Result]:
            nonlocal records
            for outcome in found:
                if isinstance(outcome, Notice):
                    notices.append(outcome)
                else:
                    records += 1
                    yield outcome

        write(results(outcomes(job, reader.read(source))), job.output, target, Report())
        shard = Shard(records, notices)
        if not any(notice.may_pass for notice in notices):
            facts = {"origin": origin, "output": _digest(target), **asdict(shard)}
            write_atomically(receipt, json.dumps(facts))
    _remove_drafts([target])
    return shard


def _finished(receipt: Path, origin: dict[str, Any], target: Path) -> Shard | None:
    try:
        facts = json.loads(receipt.read_bytes())
        if facts["origin"] != origin or facts["output"] != _digest(target):
            return None
        return Shard(facts["records"], [Notice(**each) for each in facts["notices"]], is_old=True)
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return None  # whatever is missing or damaged is made again


def _settings(job: Job, reader: Reader, source: Source) -> dict[str, Any]:
    """What the output depends on, beside the input."""
    model = job.choice.find()
    saved = [file.stat().st_mtime_ns for file in Path(model).rglob("*") if file.is_file()]
    return {
        "release": get_package_version("spacy_anaphora"),
        "model": [model, max(saved) if saved else get_package_version(model), job.choice.preset],
        "reader": asdict(reader),
        "output": [job.output, asdict(job.rewriting)],
        "name": source.name,
    }


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()
