"""Where this machine is, and how players write where another one is. IPv4 only."""

from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

import ifaddr

from durnius_p2p.address import DEFAULT_PORT as DEFAULT_PORT
from durnius_p2p.address import MAX_ADDRESSES
from durnius_p2p.address import Address as Address
from durnius_p2p.address import is_ip as is_ip

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtualbox", "vmware", "hyper-v")
_VPN = ("tun", "tap", "utun", "wg", "ppp", "tailscale", "zt", "wireguard", "openvpn", "vpn")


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


def read_address(text: str) -> Address | None:
    """`HOST` or `HOST:PORT`."""
    host, colon, port = text.strip().partition(":")
    if not (0 < len(host) < 254 and all(letter.isalnum() or letter in ".-_" for letter in host)):
        return None
    if not colon:
        return Address(host, DEFAULT_PORT)
    return Address(host, int(port)) if port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536 else None
