"""Computers with several adapters, whose names say nothing of what they are."""

import subprocess
import sys

SHOW = "from durnius_p2p.net.addresses import own_addresses; print(*own_addresses(None))"
CROWDED = """
ip address flush dev lan
add() { ip link add $1 type veth peer name $1-far; ip address add $2 dev $1; ip link set $1 up; }
add unplugged 198.51.100.70/28
add idle 169.254.7.7/16; ip link set idle-far up
add eth0 198.51.100.9/32; ip link set eth0-far up
add eth1 198.51.100.33/28; ip link set eth1-far up
add docker0 198.51.100.17/28; ip link set docker0-far up
"""


def crowd(lan, default_route):
    lan.configure(f"ip netns exec pc1 sh -ec '{CROWDED} ip route add default dev {default_route}'")


def addresses(lan):
    command = [*lan.prefix(1), sys.executable, "-c", SHOW]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_the_default_route_comes_first_and_a_disconnected_adapter_is_left_out(lan):
    crowd(lan, "docker0")
    assert addresses(lan) == ["198.51.100.17", "198.51.100.33", "198.51.100.9", "169.254.7.7"]


def test_doctor_warns_of_a_vpn_that_takes_the_traffic_but_not_of_idle_adapters(lan):
    crowd(lan, "eth0")
    report = lan.run_on(1, "doctor").stdout
    assert "ok: On the network as eth1 198.51.100.33/28" in report
    assert "CHECK: eth0 198.51.100.9/32 looks like a VPN" in report
    assert "ok: Port 36380 is free" in report
    assert "idle" not in report
    assert "unplugged" not in report


def test_doctor_sees_a_missing_network(lan):
    lan.configure("ip link set cable2 down")
    assert "CHECK: This computer is on no network" in lan.run_on(2, "doctor").stdout
