"""`collolint serve`: the language server."""

import click


@click.command(epilog="Example, as an editor's server command: collolint serve")
# Several client libraries add this flag to any server's command.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Run the language server on standard input and output."""
    from collolint_server.stdio import serve

    serve()
