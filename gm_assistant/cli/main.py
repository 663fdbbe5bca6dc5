"""The `gma` entry point."""

import io
import sys

import click

from gm_assistant.cli import battle, dice, generate, library, printing, rules, safekeeping


@click.group(
    commands=[
        dice.roll,
        dice.odds,
        rules.rules,
        generate.generate,
        *library.COMMANDS,
        battle.battle,
        printing.print_,
        *safekeeping.COMMANDS,
    ]
)
@click.version_option(package_name="gm-assistant")
def gma() -> None:
    """GM Assistant from a shell. Add --json after any command for one JSON value."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show ½ or Cyrillic should still get its answer.
            stream.reconfigure(errors="replace")
    gma(prog_name="gma")
