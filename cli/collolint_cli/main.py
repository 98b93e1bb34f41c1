"""The entry point: finds the command, and turns errors into one line and status 2."""

import importlib
import os
import sys

import click

from collolint.errors import CollolintError

COMMANDS = ("check", "serve", "lookup", "learn", "build", "extract", "segment", "contrast")
FAILED, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"collolint_cli.commands.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            # Python flushes again on its way out, which would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(CLOSED_PIPE)
        except (CollolintError, OSError) as error:
            click.echo(f"collolint: {error}", err=True)
            ctx.exit(FAILED)
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)


@click.group(
    cls=LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Example: collolint check essay.md",
)
@click.version_option(package_name="collolint", prog_name="collolint")
def group() -> None:
    """Find word pairs that writers of English do not use, and offer those that they do."""


def main() -> None:
    # Our matrices are small: threads only slow them down, and we use processes for more cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    group(prog_name="collolint")
