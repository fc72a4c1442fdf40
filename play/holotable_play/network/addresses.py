"""Where a host listens, and where its guests can reach it."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple

from holotable_core.engine.messages import Message, sentences
from holotable_core.engine.text import quoted
from holotable_saves.errors import RemoteError, cause

DEFAULT_PORT = 7797

_ADDRESS = re.compile(
    r"(?:\[(?P<v6>[0-9a-f:.]{2,45})\]|(?P<name>[\w-]{1,63}(?:\.[\w-]{1,63}){0,7}\.?|))(?::(?P<port>\d{1,5}))?",
    re.ASCII | re.IGNORECASE,
)
# Networks of containers and virtual machines, which no friend is on.
_VIRTUAL = re.compile("docker|podman|lx[cd]|cni|br-|bridge|veth|vir|vmnet|vmware|vbox|hyper-v", re.IGNORECASE)
# A VPN may take the default route, and a friend in the same room still isn't on it.
_TUNNEL = re.compile(r"^(u?tun|tap|wg|ppp|zt)|vpn|wireguard|tailscale|nordlynx|proton|mullvad", re.IGNORECASE)
_FAR_AWAY = ("203.0.113.254", 9)  # Kept for documentation, so only the default route leads there.


class Address(NamedTuple):
    """To listen on, an empty `host` means every interface, and port 0 any that is free."""

    host: str = ""
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_everywhere(self) -> bool:
        return self.host in ("", "0.0.0.0", "::")

    @property
    def reachable(self) -> "Address":
        """Where a friend is most likely to find what listens here."""
        return self._replace(host=own_hosts()[0][0]) if self.is_everywhere else self


def read_address(text: str, port: int = DEFAULT_PORT) -> Address:
    """`HOST`, `HOST:PORT` or only a port. An IPv6 address goes in brackets if a port follows."""
    typed = text.strip()
    if typed.isdecimal():
        typed = f":{typed}"
    elif typed.count(":") > 1 and "[" not in typed:
        typed = f"[{typed}]"
    if not typed or not (found := _ADDRESS.fullmatch(typed)) or not _is_in_range(found):
        raise RemoteError(
            Message(
                "{text} is not an address. Write a name or a number, and any port: 192.168.1.20:7797",
                text=quoted(text),
            )
        )
    return Address(found["v6"] or found["name"], int(found["port"] or port))


def _is_in_range(found: re.Match[str]) -> bool:
    try:
        IPv6Address(found["v6"] or "::")
    except ValueError:
        return False
    return int(found["port"] or 0) <= 65_535


def read_reachable(text: str, port: int = DEFAULT_PORT) -> Address:
    """An address that a guest could connect to."""
    address = read_address(text, port)
    if address.is_everywhere or not address.port:
        raise RemoteError(
            Message("Nobody can connect to {text}. Name one machine, and a real port.", text=quoted(text))
        )
    return address


def listen_on(address: Address) -> socket.socket:
    both_kinds = not address.host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both_kinds or ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family, dualstack_ipv6=both_kinds)
    except OSError as error:
        problem = Message("Can't listen on {address}: {cause}.", address=str(address), cause=cause(error))
        advice = Message("Give an address of this machine, and a port above 1023.")
        if error.errno == errno.EADDRINUSE:
            problem = Message("Another program or game is using port {port}.", port=str(address.port))
            advice = Message("Close that one, or listen on another port.")
        raise RemoteError(sentences(problem, advice)) from None


def own_hosts() -> list[tuple[str, str]]:
    """This machine's addresses, each with its adapter, from the one that a friend is most likely to reach."""
    import ifaddr

    routed = default_route()

    def doubts(entry: tuple[str, str]) -> tuple[bool, ...]:
        host, adapter = entry
        is_tunnel, is_virtual = bool(_TUNNEL.search(adapter)), bool(_VIRTUAL.search(adapter))
        at_home = host.startswith("192.168.")
        return is_tunnel or host != routed, ip_address(host).is_link_local, is_virtual, is_tunnel, not at_home

    hosts = [
        (each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not ip_address(each.ip).is_loopback
    ]
    return sorted(hosts, key=doubts) or [("127.0.0.1", "localhost")]


def default_route() -> str | None:
    """The address from which this machine reaches other networks. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None
