import psutil
import trio

from durnius_p2p.net import addresses
from durnius_p2p.net.discovery import announce


async def announcements(lacks_a_link):
    start, times = trio.current_time(), []
    with trio.move_on_after(1000):
        await announce(
            lambda: times.append(trio.current_time() - start),
            lambda: lacks_a_link(trio.current_time() - start),
        )
    return times


async def test_a_linked_computer_announces_itself_twice(autojump_clock):
    assert await announcements(lambda now: False) == [0, 1]


async def test_while_a_link_is_missing_the_interval_doubles_and_then_it_stops(autojump_clock):
    assert await announcements(lambda now: True) == [0, 1, 3, 7, 15, 31, 63, 127]


async def test_each_new_loss_is_announced_at_once(autojump_clock):
    times = await announcements(lambda now: 100 <= now < 110 or 500 <= now < 502)
    assert times == [0, 1, 100, 101, 103, 107, 500, 501]


def test_a_system_that_will_not_list_its_adapters_still_has_an_address(monkeypatch):
    def refuse():
        raise OSError("the adapter went away")

    monkeypatch.setattr(psutil, "net_if_addrs", refuse)
    monkeypatch.setattr(addresses, "_default_route_address", lambda: "198.51.100.7")
    assert addresses.own_addresses(None) == ("198.51.100.7",)
