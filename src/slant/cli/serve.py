"""`slant serve`"""

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="Default: 4200.")
@click.option("--host", help="Default: 127.0.0.1. Any other needs SLANT_PASSWORD to be set.")
def serve(port: int | None, host: str | None) -> None:
    """Run the nightly schedule and the Prefect UI, until Ctrl-C."""
    from slant.flows import serving
    from slant.home import Home

    home = Home.locate()
    defaults = home.settings.serve
    serving.serve(home, host or defaults.host, defaults.port if port is None else port)
