"""The tablet's addresses. The recipe for `ifaddr` would add an old C library to the build."""

from jnius import autoclass

_Collections = autoclass("java.util.Collections")
_NetworkInterface = autoclass("java.net.NetworkInterface")


def interfaces() -> list[tuple[str, str]]:
    found = _NetworkInterface.getNetworkInterfaces()
    return [
        (each.getName(), host)
        for each in (_Collections.list(found) if found else ())
        for address in each.getInterfaceAddresses()
        if ":" not in (host := address.getAddress().getHostAddress())
    ]
