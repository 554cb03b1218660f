"""The real deploy/Caddyfile in front of a server, with a certificate that Caddy signs itself."""

import socket
import ssl
from contextlib import suppress

from .server import ROOT, Server

# Caddy stays on loopback, asks no outside authority, and leaves the machine's trust store alone.
_LOCAL_OPTIONS = """{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
"""


class Caddy(Server):
    def __init__(self, folder, app_port, host="lama.test"):
        super().__init__({}, folder / "caddy.log")
        self.host, self.file = host, folder / "Caddyfile"
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        real = (ROOT / "deploy/Caddyfile").read_text()
        self.file.write_text(_LOCAL_OPTIONS + real.removeprefix("{\n"))
        self.environ = {
            "LAMA_DOMAIN": f"{host}:{self.port}",
            "LAMA_APP": f"127.0.0.1:{app_port}",
            "XDG_CONFIG_HOME": str(folder),
            "XDG_DATA_HOME": str(folder),
        }

    @property
    def url(self):
        return f"https://{self.host}:{self.port}"

    def command(self):
        return ["caddy", "run", "--config", self.file]

    def is_listening(self):
        """Caddy opens its port a moment before it has a certificate."""
        if super().is_listening():
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as plain:
                trusting = ssl.create_default_context(cafile=self.authority)
                trusting.wrap_socket(plain, server_hostname=self.host).close()
                return True
        return False
