"""This machine's own addresses, read from its interfaces: nothing is sent anywhere."""

import ipaddress
import socket

import psutil

# Bridges of containers and virtual machines, and tunnels: phones in the room are not on them.
VIRTUAL_PREFIXES = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tail", "wg")


def local_addresses() -> list[str]:
    """IPv4 addresses other than loopback, the likeliest for a home or school network first."""
    states = psutil.net_if_stats()
    ranked = []
    for interface, entries in psutil.net_if_addrs().items():
        if interface in states and not states[interface].isup:
            continue
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            address = ipaddress.IPv4Address(entry.address)
            if not address.is_loopback:
                virtual = interface.lower().startswith(VIRTUAL_PREFIXES)
                usual = entry.address.startswith("192.168.")
                rank = (virtual, address.is_link_local, not address.is_private, not usual)
                ranked.append((rank, entry.address))
    return [address for _, address in sorted(ranked)]


def local_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
