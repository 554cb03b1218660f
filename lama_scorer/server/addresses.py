"""The address at which other phones can reach this server, and links built on it."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import urlencode, urlsplit

import ifaddr
from flask import current_app, request

from lama_scorer.config import settings

# These adapters belong to containers, virtual machines and VPNs. Windows gives descriptions.
_VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge\d|cni|docker|lx[cd]br|podman|tap|u?tun|vbox|veth|virbr|vme?net|vnic|wg|zt)"
    r"|tailscale|tunnel|virtual|vpn|zerotier",
    re.IGNORECASE,
)
_HOME_NETWORKS = [IPv4Network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
EVERY_ADDRESS = ("0.0.0.0", "::", "*")


def network_addresses() -> list[str]:
    """Lists this machine's addresses, the likeliest to be on the home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                is_outside = [address not in network for network in _HOME_NETWORKS]
                # An address that ends in 1 is usually on a network of this machine's own making.
                is_gateway = address.packed[-1] == 1
                found.append((is_virtual, all(is_outside), is_gateway, is_outside, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def listening_url(host: str, port: int) -> str:
    """Returns the URL at which phones find a server that listens on `host`."""
    if host in EVERY_ADDRESS:
        host = next(iter(network_addresses()), "localhost")
    return settings().public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def url_by_name(host: str, port: int) -> str | None:
    """Returns the URL with the machine's `.local` name, which the operating system announces."""
    if host not in EVERY_ADDRESS or settings().public_url:
        return None
    name = _machine_name().partition(".")[0].lower()
    is_usable = name != "localhost" and re.fullmatch(r"[a-z0-9][a-z0-9-]*", name)
    return f"http://{name}.local:{port}" if is_usable else None


def _machine_name() -> str:
    if sys.platform == "darwin":  # There the host name may be one that the router handed out.
        command = ["/usr/sbin/scutil", "--get", "LocalHostName"]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return socket.gethostname()


def shareable_url() -> str:
    """Returns this request's base URL, with a network address in the place of "localhost"."""
    if public_url := settings().public_url:
        return public_url
    visited = urlsplit(request.host_url)
    if is_loopback(visited.hostname or "") and (addresses := network_addresses()):
        return f"{visited.scheme}://{addresses[0]}" + (f":{visited.port}" if visited.port else "")
    return request.host_url.rstrip("/")


def is_reachable_by_others() -> bool:
    if settings().public_url or not is_loopback(urlsplit(request.host_url).hostname or ""):
        return True
    host = current_app.config.get("LISTENS_ON", EVERY_ADDRESS[0])
    return bool(network_addresses()) and (host in EVERY_ADDRESS or not is_loopback(host))


def join_link(base_url: str, key: str, game_id: str | None = None) -> str:
    return f"{base_url}/join/{key}" + (f"?{urlencode({'game': game_id})}" if game_id else "")
