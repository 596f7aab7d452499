"""Where the server listens, which names it answers to, and the links that lead there."""

import errno
import logging
import secrets
import socket
from ipaddress import ip_address
from typing import NamedTuple

from flask import Flask

from paperfoe.problems import fail

USUAL_PORT = 7350
"""The same each time if it is free, so that an open page finds a restarted server."""
LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Listener(NamedTuple):
    socket: socket.socket
    addresses: list[str]
    """Where the page can be reached, the likeliest first."""
    token: str

    @property
    def names(self) -> set[str]:
        own = socket.gethostname().lower()
        return {*LOOPBACK, *self.addresses, *((own, f"{own}.local") if self.token else ())}

    @property
    def links(self) -> list[str]:
        port, path = self.socket.getsockname()[1], f"{self.token}/" if self.token else ""
        hosts = (f"[{address}]" if ":" in address else address for address in self.addresses)
        return [f"http://{host}:{port}/{path}" for host in hosts]

    def serve(self, app: Flask, threads: int = 4) -> None:
        """Until Ctrl-C."""
        from waitress.server import create_server

        # It would warn whenever a page asks for more files at once than there are threads.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        create_server(app, sockets=[self.socket], ident="paperfoe", threads=threads).run()


def listen(host: str | None, port: int | None, usual_port: int | None = None) -> Listener:
    """Without a host, only this computer can reach the page, and no token is needed."""
    address = LOOPBACK[0] if host is None else host.strip("[]").lower()
    try:
        bound = _bind(address, port, usual_port or USUAL_PORT)
    except (OSError, UnicodeError, TypeError) as error:
        reason = (error.strerror if isinstance(error, OSError) else None) or "that is not an address"
        fail("web.cannot_listen", None, address=address + f", port {port}" * bool(port), reason=reason)
    is_everywhere = ip_address(bound.getsockname()[0]).is_unspecified
    token = "" if host is None else secrets.token_urlsafe(16)
    return Listener(bound, own_addresses() if is_everywhere else [address], token)


def own_addresses() -> list[str]:
    """Those of a home network first. Others are more often a VPN's or a virtual machine's."""
    import ifaddr

    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in found if not ip_address(ip).is_loopback and not ip_address(ip).is_link_local]
    ranked = sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip))
    return ranked or [LOOPBACK[0]]


def _bind(address: str, port: int | None, usual_port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    where = address, usual_port if port is None else port
    try:
        return socket.create_server(where, family=family, dualstack_ipv6=address == "::")
    except ValueError:
        raise OSError(errno.EAFNOSUPPORT, "this computer has no IPv6") from None
    except OSError as error:
        if port is None and error.errno in (errno.EADDRINUSE, errno.EACCES):
            return _bind(address, 0, usual_port)
        raise OSError(error.errno, (error.strerror or "").partition(" (while")[0]) from None
