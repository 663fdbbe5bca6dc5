"""Serves the open battle to phones, for as long as the GM has them on for that battle."""

import asyncio
import sys
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from gm_assistant.errors import UserError
from gm_assistant.phones.switchboard import Switchboard
from ui.state.place import WindowMode
from ui.state.workspace import Workspace
from ui.widgets.events import reported

if TYPE_CHECKING:
    from gm_assistant.phones.server import Server

NEW_PORT = "Another program has the phones' port, so the links have changed. Show each seat its code again."


class Service(NamedTuple):
    """A battle, and the address at which it is served."""

    battle: str
    host: str


class Phones(QObject):
    """Starts and stops the server as the workspace moves, and tells it of each change."""

    changed = Signal()
    """For what is no change to the battle: a phone, a request, a whisper."""
    requested = Signal()
    code_wanted = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.server: Server | None = None
        self.fault = ""
        """Why they are on, but not served."""
        self._service: Service | None = None
        self._switching: asyncio.Task[None] | None = None
        self._is_closed, self._requests = False, 0
        # Through a timer, so that the window has painted before any view is built.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._refresh)
        workspace.changed.connect(self._follow)
        workspace.closing.connect(self._close)
        self._follow()

    @property
    def switchboard(self) -> Switchboard:
        return Switchboard(self._workspace.app, self._workspace.place.battle)

    @property
    def is_on(self) -> bool:
        return self._service is not None

    def connected(self) -> Counter[str]:
        return self.server.connected() if self.server else Counter()

    def start(self, host: str) -> None:
        self.switchboard.keep(replace(self.switchboard.links, is_on=True, host=host))
        self._serve(Service(self.switchboard.battle_id, host))

    def stop(self) -> None:
        self._serve(None)
        self.switchboard.keep(replace(self.switchboard.links, is_on=False))

    def announce(self) -> None:
        """After the GM has changed something at the switchboard."""
        self._refresh()
        self.changed.emit()

    async def settled(self) -> None:
        if self._switching:
            await self._switching

    def _follow(self) -> None:
        """A visit to Prep does not stop them, but only Play brings them back."""
        space, wanted = self._workspace, None
        is_same = self._service is not None and self._service.battle == space.place.battle
        is_open = is_same or space.place.mode is WindowMode.PLAY
        if is_open and not self._is_closed and space.session and (links := self.switchboard.links).is_on:
            wanted = Service(space.place.battle, links.host)
        if wanted != self._service:
            self._serve(wanted)
        elif self.server:
            self._soon.start()

    def _close(self) -> None:
        self._is_closed = True
        self._follow()

    def _refresh(self) -> None:
        if self.server:
            self.server.refresh()

    def _serve(self, service: Service | None) -> None:
        earlier, self.server, self._service, self.fault = self.server, None, service, ""
        self._switching = asyncio.create_task(self._switch(self._switching, earlier, service))
        self.changed.emit()

    async def _switch(self, before: asyncio.Task[None] | None, old: "Server | None", service: Service | None) -> None:
        if before:
            await before
        with reported():
            if old:
                await old.stop()
            if service and service is self._service:
                await self._open(service)
                self.changed.emit()

    async def _open(self, service: Service) -> None:
        # Imported here, since aiohttp is slow to load and most battles do without it.
        from gm_assistant.phones.server import Server

        switchboard = Switchboard(self._workspace.app, service.battle)
        server, port = Server(switchboard, self._heard, _report), switchboard.links.port
        try:
            await server.start(service.host)
        except UserError as error:
            self.fault = f"{error} Choose the network again in the Phones panel."
            self._workspace.complained.emit(self.fault)
            return
        if service is not self._service:
            await server.stop()
            return
        self.server, self._requests = server, len(switchboard.register.requests)
        if port not in (0, server.port):
            self._workspace.complained.emit(NEW_PORT)

    def _heard(self) -> None:
        if self.server:
            before, self._requests = self._requests, len(self.switchboard.register.requests)
            self.changed.emit()
            if self._requests > before:
                self.requested.emit()


def phones_of(workspace: Workspace) -> Phones:
    return workspace.findChild(Phones) or Phones(workspace)


def _report(error: Exception) -> None:
    sys.excepthook(type(error), error, error.__traceback__)
