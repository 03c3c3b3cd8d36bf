"""A private network of Linux namespaces. Whatever uses mDNS runs in one, so nothing reaches a real network."""

import os
import shutil
import subprocess

import pytest

from tests.support.processes import Party, run

# No IPv6 address: it would come a second late, and a browser drops its downloads when an address changes.
_BUILD = """
mount -t tmpfs tmpfs /run
ip link add switch type bridge mcast_snooping 0
ip link set switch up
for n in 1 2 3 4 5 6; do
    ip netns add pc$n
    ip link add cable$n type veth peer name lan netns pc$n
    ip link set cable$n master switch up
    ip -n pc$n address add 198.51.100.$n/24 dev lan
    ip -n pc$n link set lan addrgenmode none
    ip -n pc$n link set lan up
    ip -n pc$n link set lo up
done
echo ready
exec cat
"""
_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/sbin"])


def _unavailable(why):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no network namespaces here: {why}")


class Lan(Party):
    """Computers 1 to 6 at 198.51.100.N, each with a data folder of its own."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        for tool in ("unshare", "nsenter", "ip", "bridge"):
            if not shutil.which(tool, path=_PATH):
                _unavailable(f"{tool} is not installed")
        pipe = subprocess.PIPE
        command = ["unshare", "-rnm", "sh", "-ec", _BUILD]
        holder = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=os.environ | {"PATH": _PATH}
        )
        if holder.stdout.readline() != "ready\n":
            _unavailable(holder.communicate()[1].strip())
        self.callback(holder.communicate)
        self._inside = [
            "nsenter",
            "-t",
            str(holder.pid),
            "-U",
            "-n",
            "-m",
            "--preserve-credentials",
            "env",
            f"PATH={_PATH}",
        ]

    def configure(self, command):
        subprocess.run([*self._inside, "sh", "-ec", command], check=True)

    def prefix(self, computer):
        return [*self._inside, f"DURNIUS_HOME={self.home(computer)}", "ip", "netns", "exec", f"pc{computer}"]

    def home(self, computer):
        return self._folder / f"pc{computer}"

    def start_on(self, computer, *arguments):
        return self.start(*arguments, prefix=self.prefix(computer))

    def run_on(self, computer, *arguments):
        return run(*arguments, prefix=self.prefix(computer))
