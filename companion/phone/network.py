"""Where a phone can find this machine."""

import ipaddress
import re

import ifaddr

LOOPBACK = "127.0.0.1"
_UNLIKELY = re.compile(
    r"docker|veth|virbr|br-|tun|tap|wg|vpn|tailscale|virtual|vmware|vmnet|vbox|rmnet|ccmni", re.I
)
"""Virtual machines, tunnels and mobile data."""


def hosts() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the home's network first."""
    found = [
        (
            bool(_UNLIKELY.search(adapter.nice_name)),
            not address.is_private,
            not ip.ip.startswith("192."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not ((address := ipaddress.ip_address(ip.ip)).is_loopback or address.is_link_local)
    ]
    return [host for *_, host in sorted(found)] or [LOOPBACK]
