"""The address at which other phones can reach this server, and links built on it."""

from ipaddress import IPv4Address, IPv4Network, ip_address
from urllib.parse import urlencode, urlsplit

import ifaddr
from flask import current_app, request

from lama_scorer.config import settings

_VIRTUAL_ADAPTERS = ("br-", "docker", "tun", "utun", "vbox", "veth", "virbr", "virtual", "vmnet")
_HOME_NETWORKS = [IPv4Network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
EVERY_ADDRESS = ("0.0.0.0", "::", "*")


def network_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be on the home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                is_outside = [address not in network for network in _HOME_NETWORKS]
                found.append((is_virtual, is_outside, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def listening_url(host: str, port: int) -> str:
    """Where a server that listens on `host` is to be found."""
    if host in EVERY_ADDRESS:
        host = next(iter(network_addresses()), "localhost")
    return settings().public_url or f"http://{f'[{host}]' if ':' in host else host}:{port}"


def shareable_url() -> str:
    """The address of this request, unless that would lead another phone to itself."""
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
