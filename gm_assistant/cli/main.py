"""The `gma` entry point."""

import io
import sys

import click

from gm_assistant.loading import loaded

COMMANDS = {
    "roll": "dice:roll",
    "odds": "dice:odds",
    "rules": "rules:rules",
    "generate": "generate:generate",
    "list": "library:list_",
    "points": "library:points",
    "import": "library:import_",
    "export": "library:export",
    "battle": "battle:battle",
    "serve": "serve:serve",
    "forecast": "forecast:forecast",
    "print": "printing:print_",
    "backup": "backups:backup",
    "bin": "backups:bin_",
}


class LazyGroup(click.Group):
    """A command's module is loaded only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = loaded(f"gm_assistant.cli.{COMMANDS[cmd_name]}")
        return command


@click.group(cls=LazyGroup)
@click.version_option(package_name="gm-assistant")
def gma() -> None:
    """GM Assistant from a shell. Add --json after any command for one JSON value."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page with no ″ or −. A console shows what it can.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    # On Windows, click would take the *, ?, $ and % in names and dice for wildcards and variables.
    gma(prog_name="gma", windows_expand_args=False)
