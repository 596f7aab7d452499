"""`paperfoe lsp`"""

import click

from paperfoe.cli.options import limit_option


@click.command(short_help="Serve an editor with problems, completion and more.")
@click.option("--stdio", is_flag=True, expose_value=False, hidden=True)  # Some editors always pass it.
@limit_option
def command() -> None:
    """Start the language server. An editor runs this, and talks to it over standard input and output."""
    import logging
    import signal

    from paperfoe.editor.server.handlers import server

    # pygls would log a traceback for each rename that is refused.
    logging.getLogger("pygls").addHandler(logging.NullHandler())
    # pygls would wait for its reader of standard input, and Python for a proof. Nothing here is unsaved.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    server.start_io()
