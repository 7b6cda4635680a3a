"""Where a phone can find this machine."""

import ipaddress
import re
from collections.abc import Callable, Iterable

LOOPBACK = "127.0.0.1"
_UNLIKELY = re.compile("docker|veth|virbr|br-|tun|tap|wg|vpn|tailscale|virtual|vmware|vmnet|vbox|rmnet|ccmni")
"""Virtual machines, tunnels and mobile data."""


def _computers_interfaces() -> list[tuple[str, str]]:
    import ifaddr

    return [
        (each.nice_name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)
    ]


interfaces: Callable[[], Iterable[tuple[str, str]]] = _computers_interfaces
"""Each IPv4 address, after its interface's name. Android's entry point puts its own here."""


def hosts() -> list[str]:
    """This machine's addresses, with the likeliest to be on the home's network first."""
    found = [
        (bool(_UNLIKELY.search(name.lower())), not address.is_private, not host.startswith("192."), host)
        for name, host in interfaces()
        if not ((address := ipaddress.ip_address(host)).is_loopback or address.is_link_local)
    ]
    return [host for *_, host in sorted(found)] or [LOOPBACK]
