"""How much a table multicasts while a peer is missing, and how soon the link returns.

    python -m benchmarks.links [OUTAGE_SECONDS]

Two real processes play on the tests' private network. A third computer counts the host's mDNS answers.
"""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.lan import Lan
from tests.support.processes import CODE

_COUNT = """
import select, socket, sys, time
ear = socket.socket(type=socket.SOCK_DGRAM)
ear.bind(("224.0.0.251", 5353))
group = socket.inet_aton("224.0.0.251") + socket.inet_aton("198.51.100.3")
ear.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
start = time.monotonic()
while select.select([ear], [], [], max(0, start + float(sys.argv[1]) - time.monotonic()))[0]:
    packet, (sender, _) = ear.recvfrom(9000)
    if sender == "198.51.100.1" and packet[2] & 0x80:
        print(f"{time.monotonic() - start:.0f}")
"""
_MOVE = "ip -n pc{0} address flush dev lan; ip -n pc{0} address add 198.51.100.10{0}/24 dev lan; "
_PULL, _PLUG = "ip link set cable2 down", "ip link set cable2 up"
CASES = {
    "the cable is pulled": (_PULL, _PLUG),
    "a switch drops the traffic": ("ip link set cable2 nomaster", "ip link set cable2 master switch"),
    "the guest gets a new address": (_PULL, _MOVE.format(2) + _PLUG),
    "both get new addresses": (_PULL, _MOVE.format(1) + _MOVE.format(2) + _PLUG),
}


def measure(case: str, outage_seconds: float) -> str:
    cut, repair = CASES[case]
    with tempfile.TemporaryDirectory() as folder, Lan(Path(folder)) as lan:
        host = lan.start_on(1, "host", "--name", "Ona", "--players", 2, *CODE)
        host.expect("hosting")
        lan.start_on(2, "join", "--name", "Jonas", "--autoplay", "easy", *CODE)
        host.expect("turn")
        time.sleep(5)
        lan.configure(cut)
        command = [*lan.prefix(3), sys.executable, "-c", _COUNT, str(outage_seconds)]
        times = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        lan.configure(repair)
        repaired = time.monotonic()
        host.expect("notice", message="Jonas is back.")
        return f"{case}: back in {time.monotonic() - repaired:.1f} s; announced at {', '.join(times)} s"


if __name__ == "__main__":
    outage = float(sys.argv[1]) if sys.argv[1:] else 40
    with ThreadPoolExecutor(len(CASES)) as pool:
        print(*pool.map(lambda case: measure(case, outage), CASES), sep="\n")
