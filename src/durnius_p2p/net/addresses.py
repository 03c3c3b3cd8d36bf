"""Where this machine is, and how players write where another one is. IPv4 only."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

import ifaddr

from durnius_p2p.net.messages import MAX_ADDRESSES

DEFAULT_PORT = 36360

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v")
_VPN = ("tun", "tap", "utun", "wg", "ppp", "tailscale", "zt", "wireguard", "openvpn", "vpn")


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        """As one types it after `durnius-p2p join`."""
        return self.host if self.port == DEFAULT_PORT else f"{self.host}:{self.port}"


class Adapter(NamedTuple):
    name: str
    interface: IPv4Interface

    @property
    def is_vpn(self) -> bool:
        return self.name.lower().startswith(_VPN)

    @property
    def is_virtual(self) -> bool:
        return self.name.lower().startswith(_VIRTUAL)


def adapters() -> list[Adapter]:
    """All but loopback, the likeliest to reach friends first."""
    found = [
        Adapter(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    ]
    return sorted(found, key=lambda one: (one.interface.is_link_local, one.is_virtual, one.is_vpn))


def own_addresses(interface: str | None) -> tuple[str, ...]:
    if interface:
        return (interface,)
    return tuple(str(adapter.interface.ip) for adapter in adapters()[:MAX_ADDRESSES]) or ("127.0.0.1",)


def is_ip(text: str) -> bool:
    with suppress(ValueError):
        return not (IPv4Address(text).is_multicast or IPv4Address(text).is_unspecified)
    return False


def read_address(text: str) -> Address | None:
    """`HOST` or `HOST:PORT`."""
    host, colon, port = text.strip().partition(":")
    if not (0 < len(host) < 254 and all(letter.isalnum() or letter in ".-_" for letter in host)):
        return None
    if not colon:
        return Address(host, DEFAULT_PORT)
    return Address(host, int(port)) if port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536 else None
