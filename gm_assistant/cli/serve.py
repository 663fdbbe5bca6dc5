"""`gma serve`."""

import asyncio
import json
import signal

import click

from gm_assistant.battle.audience import GM
from gm_assistant.cli.common import ending_on_bad_input, open_app, table
from gm_assistant.phones.links import SPECTATORS, seats_of
from gm_assistant.phones.switchboard import Switchboard

LOOPBACK = "127.0.0.1"
EVERY_NETWORK = {"0.0.0.0": LOOPBACK, "::": "::1"}
WATCH_INTERVAL = 0.1
"""The seconds between looks for what another program has changed."""


@click.command()
@click.option("--name", metavar="BATTLE", help="A battle's name. The latest if left out.")
@click.option("--host", metavar="ADDRESS", default=LOOPBACK, help="This computer's address on the phones' network.")
@click.option("--port", metavar="N", type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option("--json", "as_json", is_flag=True, help="First print the links as one line of JSON.")
def serve(name: str | None, host: str, port: int | None, as_json: bool) -> None:
    """Serve a battle to the players' phones, until stopped."""
    with ending_on_bad_input():
        app = open_app()
        session = app.battles.named(name) if name else app.battles.latest()
        asyncio.run(_serve(Switchboard(app, session.id), host.strip() or LOOPBACK, port, as_json))


async def _serve(switchboard: Switchboard, host: str, port: int | None, as_json: bool) -> None:
    # Imported here, since `gma --help` loads every command.
    from gm_assistant.phones.server import Server

    server, transactions, signals = Server(switchboard), switchboard.app.transactions, list[int]()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda number, _frame: signals.append(number))
    await server.start(host, port)
    try:
        if host in EVERY_NETWORK:
            server.host = EVERY_NETWORK[host]
            click.echo(f"gma: for a phone, put this computer's address in place of {server.host}.", err=True)
        titles = seats_of(switchboard.session.state.battle)
        links = {seat: server.link(seat) for seat in (GM, SPECTATORS, *switchboard.session.state.battle.sides)}
        if as_json:
            seats = [{"name": "spectator" if seat == SPECTATORS else seat, "url": url} for seat, url in links.items()]
            click.echo(json.dumps({"url": server.url, "seats": seats}))
        else:
            click.echo(table([[titles[seat], url] for seat, url in links.items()]))
            click.echo("Give each link only to its own seat. Ctrl+C stops serving.")
        transactions.listen(server.refresh)
        while not signals and switchboard.session:
            transactions.announce_other_writers()
            await asyncio.sleep(WATCH_INTERVAL)
    finally:
        await server.stop()
