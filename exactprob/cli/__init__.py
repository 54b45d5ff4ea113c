"""The command line: one module per command, loaded when it is called."""

from __future__ import annotations

import os
import sys
import warnings
from importlib import import_module
from typing import NoReturn

import click

from exactprob import __version__
from exactprob.core.errors import InputError, VerificationError
from exactprob.render.formats.console_signs import for_encoding

COMMANDS = ("solve", "check", "grade", "audit", "variants", "export", "practice", "example")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="exactprob", message="%(prog)s %(version)s")
def commands() -> None:
    """Exact, verified, step-by-step probability solutions. Start with: exactprob example"""


def main() -> None:
    warnings.showwarning = lambda message, *_place, **_more: click.echo(f"Warning: {message}", err=True)
    try:
        commands(prog_name="exactprob")
    except InputError as error:
        _fail(str(error), 2)
    except VerificationError as error:
        _fail(
            f"{error}. This is a fault in exactprob, so nothing was printed. Please report it with the file.",
            3,
        )
    except OSError as error:
        # Standard output may be what failed; keep Python from flushing it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        _fail(
            f"{error.filename or 'output'}: {(error.strerror or str(error)).lower()}. Check the path and free space.",
            2,
        )


def _fail(message: str, status: int) -> NoReturn:
    click.echo(for_encoding(message, sys.stderr.encoding or "utf-8"), err=True)
    sys.exit(status)
