"""exactprob practice"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from exactprob.cli import console
from exactprob.core.errors import InputError, listed
from exactprob.course.outputs import Outputs
from exactprob.course.practice.runtime import PACKAGE, runtime_files
from exactprob.course.practice.serving import server_for
from exactprob.course.practice.site import site_files
from exactprob.course.practice.versions import exercises

_PATH = click.Path(path_type=Path)
_MOST_VERSIONS = 200


@click.command()
@click.argument("files", metavar="FILE…", nargs=-1, required=True, type=_PATH)
@click.option(
    "-o", "--output", "folder", metavar="DIR", required=True, type=_PATH, help="Write the site here."
)
@click.option(
    "-n",
    "count",
    type=click.IntRange(1, _MOST_VERSIONS),
    default=20,
    help="How many sets of numbers each problem gets. Default: 20.",
)
@click.option("--title", metavar="TEXT", help="The heading of the page.")
@click.option("--runtime", type=_PATH, help=f"A copy of the npm package {PACKAGE}. Default: npm fetches it.")
@click.option("--serve", is_flag=True, help="Then show the site, on this computer only.")
def practice(
    files: Sequence[Path], folder: Path, count: int, title: str | None, runtime: Path | None, serve: bool
) -> None:
    """Write a web site on which students type their working and have it checked."""
    if folder.exists() and not folder.is_dir():
        raise InputError("this is a file. Name a folder for the site.", str(folder))
    outputs, python = Outputs(folder, folder / ".exactprob-site.json"), runtime_files(runtime)
    made = list(exercises(files, count))
    written = {folder / name: content for name, content in site_files(made, python, title).items()}
    inputs = [path for exercise in made for path in exercise.file.inputs]
    notes = outputs.write(written, inputs, saved=outputs.not_ours(written))
    outputs.remove_others(written)
    if count > 1 and (fixed := [Path(str(each.file.name)).name for each in made if not each.can_vary]):
        notes.append(f"No new numbers for {listed(fixed)}. For those, add [variants.parameters].")
    sets = sum(len(each.versions) for each in made)
    lines = (
        f"Wrote the site to {folder}: {len(made)} {'problem' if len(made) == 1 else 'problems'}, "
        f"in {sets} {'set' if sets == 1 else 'sets'} of numbers.",
        *notes,
        "Put the folder on any web space. Its answers can be read from it, so it is not for exams.",
    )
    console.show("".join(f"{line}\n" for line in lines))
    if serve:
        with server_for(folder) as server, suppress(KeyboardInterrupt):
            console.show(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops this.\n")
            server.serve_forever()
