"""The resolve command: texts in, clusters out."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..corpora.report import Report
from ..errors import AnaphoraError
from ..files import is_stream
from .inputs import OWN_FORMATS, STDIN, Notice, Reader, Source, Text
from .limits import MAX_GZIP_RATIO, MAX_PUNCTUATION
from .loading import Choice
from .options import (
    LangOption,
    ModelOption,
    PresetOption,
    PunctuationOption,
    RatioOption,
)
from .outputs import JSON_LINES, OUTPUTS, Result, Rewriting, choose_output, write
from .reading import protect_inputs
from .running import Job, Outcome, outcomes
from .shards import resolve_shards
from .terminal import printable, show_report


def resolve(
    inputs: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders; none, or -, for standard input.")
    ] = None,
    *,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Instead of standard output.")
    ] = None,
    target_format: Annotated[
        str | None,
        typer.Option("--to", help=f"Instead of going by the ending: {', '.join(OUTPUTS)}."),
    ] = None,
    source_format: Annotated[
        str | None,
        typer.Option("--from", help=f"{', '.join(OWN_FORMATS)} or a corpus format; else detected."),
    ] = None,
    text_key: Annotated[
        str, typer.Option("--text-key", "--text-column", help="The key or column of the texts.")
    ] = "text",
    id_key: Annotated[
        str, typer.Option("--id-key", "--id-column", help="The key or column of the ids.")
    ] = "id",
    max_punctuation: PunctuationOption = MAX_PUNCTUATION,
    max_gzip_ratio: RatioOption = MAX_GZIP_RATIO,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="The least probability of a replacement.")
    ] = Rewriting.threshold,
    style: Annotated[
        str, typer.Option(help="replace, or annotate to keep the words and add the name.")
    ] = Rewriting.style,
    chunk_size: Annotated[
        int, typer.Option(min=1, help="With --to chunks, the most characters to take for one.")
    ] = Rewriting.chunk_size,
    model: ModelOption = None,
    lang: LangOption = None,
    preset: PresetOption = None,
    n_process: Annotated[int, typer.Option(min=1, help="How many processes resolve.")] = 1,
    batch_size: Annotated[int, typer.Option(min=1, help="The most texts to take at once.")] = 128,
    dask: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="Resolve each file into the folder --output, on this Dask scheduler or on "
            "a 'local' cluster. Run it again to resume.",
        ),
    ] = None,
    colour: Annotated[
        bool | None, typer.Option("--color/--no-color", help="By default, on a terminal.")
    ] = None,
) -> None:
    """Resolve texts, and give their clusters, resolved text, chunks, tables, a page or a corpus."""
    if not inputs and sys.stdin.isatty():
        raise typer.BadParameter("name files or folders, or pipe text in.", param_hint="INPUTS")
    paths, report = inputs or [STDIN], Report()
    output = None if output == STDIN else output
    reader = Reader(source_format, text_key, id_key, lang or "xx", max_punctuation, max_gzip_ratio)
    sources = reader.find(paths, report)
    files = [source.path for source in sources]
    if output is not None and not is_stream(output):
        # Standard input may be a file too, and a folder may hold a link to one outside it.
        protect_inputs((Path("/dev/stdin") if x == STDIN else x for x in paths + files), output)
    on_terminal = output is None and sys.stdout.isatty()
    choice, rewriting = Choice(model, lang, preset), Rewriting(threshold, style, chunk_size)
    if dask is None:
        if colour is None:
            colour = on_terminal and not os.environ.get("NO_COLOR")
        job = Job(choice, choose_output(target_format, output), batch_size, colour, rewriting)
        items = (item for source in sources for item in reader.read(source))
        progress = _Progress("text", is_hidden=on_terminal)
        with progress.bar, closing(outcomes(job, items, n_process=n_process)) as found:
            progress.expect_texts(reader, sources)
            write(progress.follow(found), job.output, output, report, files, reader)
        if on_terminal and job.output == "text":
            typer.echo()
    else:
        if output is None or target_format not in (None, *JSON_LINES):
            raise AnaphoraError(
                "--dask writes JSONL into a folder. Give --output, and no --to but chunks."
            )
        job, old = Job(choice, target_format or "jsonl", batch_size, rewriting=rewriting), 0
        progress = _Progress("shard", total=len(sources))
        shards = resolve_shards(job, reader, sources, output, address=dask, workers=n_process)
        with progress.bar, closing(shards):
            for shard in shards:
                progress.tell(shard.notices)
                progress.written += shard.records
                progress.bar.update()
                old += shard.is_old
        typer.echo(f"Shards: {len(sources)}, of which {old} were finished before", err=True)
    show_report(report)
    if output is not None or progress.errors:
        where = "" if output is None else f" to {output}"
        typer.echo(f"Wrote {progress.written} text(s){where}; errors: {progress.errors}", err=True)
    if progress.errors:
        raise typer.Exit(1)


class _Progress:
    """A bar on standard error if that is a terminal, and the notices beside it."""

    def __init__(self, unit: str, *, total: int | None = None, is_hidden: bool = False) -> None:
        self.bar = tqdm(unit=unit, total=total, disable=is_hidden or None, leave=False)
        self.written = self.errors = 0

    def expect_texts(self, reader: Reader, sources: Sequence[Source]) -> None:
        """Reading costs next to nothing beside parsing, but a pipe can be read only once."""
        if not self.bar.disable and all(s.path != STDIN and s.path.is_file() for s in sources):
            self.bar.reset(sum(isinstance(x, Text) for s in sources for x in reader.read(s)))

    def tell(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            self.errors += notice.is_error
            level = "error" if notice.is_error else "warning"
            self.bar.write(f"{level}: {printable(notice.message)}", file=sys.stderr)

    def follow(self, found: Iterable[Outcome]) -> Iterator[Result]:
        for outcome in found:
            if isinstance(outcome, Notice):
                self.tell([outcome])
            else:
                self.written += 1
                self.bar.update()
                yield outcome
        if self.errors and not self.written:
            raise AnaphoraError("No text could be resolved, so nothing was written.")
