"""The networks that this computer is on."""

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

THIS_COMPUTER = ("This computer only, to try it (127.0.0.1)", "127.0.0.1")
LIKELIEST = (QNetworkInterface.InterfaceType.Wifi, QNetworkInterface.InterfaceType.Ethernet)


def networks() -> list[tuple[str, str]]:
    """Each one's title and this computer's address on it, with the likeliest for phones first."""
    found = []
    for interface in QNetworkInterface.allInterfaces():
        if interface.flags() & QNetworkInterface.InterfaceFlag.IsRunning:
            sort = LIKELIEST.index(interface.type()) if interface.type() in LIKELIEST else len(LIKELIEST)
            name = "Wi-Fi" if sort == 0 else interface.humanReadableName()
            for address in (entry.ip() for entry in interface.addressEntries()):
                if address.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol and not address.isLoopback():
                    rank = not address.isPrivateUse(), sort
                    found.append((rank, (f"{name} ({address.toString()})", address.toString())))
    return [*(network for _, network in sorted(found, key=lambda each: each[0])), THIS_COMPUTER]
