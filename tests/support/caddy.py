"""The real Caddy with infra/server/Caddyfile, on loopback. A missing one is a failure, never a skip."""

import os
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress

from infra.template import ROOT

CADDYFILE = ROOT / "infra/server/Caddyfile"
_ON_LOOPBACK = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@contextmanager
def caddy(folder, port, behind, waits="2s"):
    """Serves https://localhost:PORT, with a certificate of its own. Gives the file of its log."""
    config, log = folder / "Caddyfile", folder / "caddy.log"
    text = CADDYFILE.read_text().replace("{\n", _ON_LOOPBACK, 1).replace(":8000", f":{behind}")
    config.write_text(
        text.replace("igry.example.org", f"localhost:{port}").replace("duration 15s", f"duration {waits}")
    )
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with (
        log.open("w") as output,
        subprocess.Popen(
            ["caddy", "run", "--config", config], env=os.environ | homes, stderr=output
        ) as process,
    ):
        try:
            while not _shakes_hands(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield log
        finally:
            process.kill()


def _shakes_hands(port):
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as plain:
        context.wrap_socket(plain, server_hostname="localhost").close()
        return True
    return False
