"""The address that phones are given. Adapters and names are made up, so no network is touched."""

import os
import socket
import subprocess
from types import SimpleNamespace

import ifaddr
import pytest
import zxingcpp
from PIL import Image

from lama_scorer.server import addresses

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def machine(monkeypatch):
    def have(name="Raspberry-Pi.lan", adapters=(("wlan0", "192.168.1.20"),)):
        found = [ifaddr.Adapter(n, n, [ifaddr.IP(address, 24, n)]) for n, address in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(socket, "gethostname", lambda: name)
        monkeypatch.setattr(addresses, "sys", SimpleNamespace(platform="linux"))

    have()
    return have


@pytest.mark.parametrize(
    ("home", "other"),
    [
        (("en0", "10.0.0.20"), ("bridge100", "192.168.64.1")),
        (("en0", "10.0.0.20"), ("vnic0", "10.0.0.2")),
        (("en0", "172.20.10.2"), ("utun4", "10.8.0.6")),
        (("br0", "10.0.0.20"), ("docker0", "172.17.0.1")),
        (("wlp2s0", "10.0.0.20"), ("wg0", "192.168.2.7")),
        (("wlan0", "10.0.0.20"), ("unheard-of0", "192.168.99.1")),
        (("wlan0", "10.42.0.1"), ("eth0", "203.0.113.7")),
        (("Intel(R) Wi-Fi 6", "10.0.0.20"), ("Hyper-V Virtual Ethernet Adapter", "192.168.80.4")),
    ],
)
def test_the_home_network_comes_before_any_other(machine, home, other):
    machine(adapters=[("lo", "127.0.0.1"), other, home])
    assert addresses.network_addresses() == [home[1], other[1]]


def test_links_also_give_the_machines_name_where_the_server_listens_on_its_network(
    machine, family, run, database
):
    (last_address := database.with_name("last-address")).write_text("0.0.0.0 8041")
    assert "http://192.168.1.20:8041" in run("group", "links")
    link = f"http://raspberry-pi.local:8041/join/{family.keys['player']}"
    assert link in run("group", "links")
    assert ".local" not in run("group", "links", LAMA_PUBLIC_URL="https://lama.example.org")
    last_address.write_text("127.0.0.1 8041")
    assert ".local:" not in run("group", "links")


@pytest.mark.parametrize("name", ["localhost", "", "Sølvis PC"])
def test_a_name_that_phones_cannot_look_up_is_not_offered(machine, family, run, name):
    machine(name)
    assert ".local" not in run("group", "links")


def test_a_mac_is_asked_for_the_name_that_it_answers_to(machine, app, monkeypatch):
    monkeypatch.setattr(addresses.sys, "platform", "darwin")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout="Ases-Air\n"))
    with app.app_context():
        assert addresses.url_by_name("0.0.0.0", 8040) == "http://ases-air.local:8040"


def test_the_code_is_offered_as_a_private_picture(machine, family, run, tmp_path):
    run("group", "links", "--picture", picture := tmp_path / "code.png")
    with Image.open(picture) as image:
        scanned = zxingcpp.read_barcode(image.convert("L")).text
    assert scanned == f"http://192.168.1.20:8040/join/{family.keys['player']}"
    assert os.name == "nt" or picture.stat().st_mode & 0o077 == 0
