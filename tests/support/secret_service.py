"""A real Secret Service, for a process that runs under `dbus-run-session`."""

import subprocess
from contextlib import contextmanager

OWNER = "dbus-send --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.GetNameOwner string:org.freedesktop.secrets"


@contextmanager
def secret_service():
    command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as daemon:
        try:
            daemon.stdin.write(b"test")
            daemon.stdin.close()
            subprocess.run(
                ["sh", "-c", f"until {OWNER}; do sleep 0.05; done"], capture_output=True, timeout=30
            )
            yield
        finally:
            daemon.kill()
