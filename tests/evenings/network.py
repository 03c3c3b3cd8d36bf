"""Simulated time, and connections that keep their order but can be slow, or cut in one direction or both."""

import heapq
from collections import deque
from itertools import count

SILENCE_SECONDS = 3.0
_RETRY_SECONDS = 0.5
HUNG_UP = object()


class Network:
    def __init__(self, random, delay_seconds=0.005):
        self.random, self.delay_seconds = random, delay_seconds
        self.now = 0.0
        self.cuts = {}
        """Until when nothing gets from one device to another."""
        self._events, self._order = [], count()

    def at(self, time, action):
        heapq.heappush(self._events, (max(time, self.now), next(self._order), action))

    def after(self, seconds, action):
        self.at(self.now + seconds, action)

    def cut(self, senders, receivers, seconds):
        for pair in ((one, other) for one in senders for other in receivers):
            self.cuts[pair] = max(self.cuts.get(pair, 0), self.now + seconds)

    def is_cut(self, sender, receiver):
        return self.cuts.get((sender, receiver), 0) > self.now

    def can_connect(self, one, other):
        return (
            one.is_running and other.is_running and not (self.is_cut(one, other) or self.is_cut(other, one))
        )

    def run(self, seconds, until=lambda: False):
        """What `until` gave, if that was true in time."""
        end = self.now + seconds
        while not (found := until()) and self._events and self._events[0][0] <= end:
            self.now, _, action = heapq.heappop(self._events)
            action()
        if not found:
            self.now = end
        return found

    def connect(self, one, link, other, other_link):
        ends = End(self, one, link), End(self, other, other_link)
        ends[0].peer, ends[1].peer = ends[1], ends[0]
        return ends


class End:
    """One device's end of a connection. Like TCP, it delivers late what a brief cut has held up."""

    def __init__(self, network, device, link):
        self.network, self.device, self.link = network, device, link
        self.peer = None
        self.heard_at = network.now
        self.is_open = self._may_send = True
        self._on_the_way = deque()
        device.ends.append(self)

    def flush(self):
        if self.link.phase == "closed" or self.network.now > self.heard_at + SILENCE_SECONDS:
            self.close()
        while self._may_send and (frames := self.link.outgoing()):
            self._send(frames)
        if self._may_send and self.link.phase == "parting":
            self._finish()

    def close(self):
        if self.is_open:
            self.is_open = False
            self._finish()
            self.device.ends.remove(self)
            self.device.on_lost(self.link)

    def _finish(self):
        if self._may_send:
            self._may_send = False
            self._send(HUNG_UP)

    def _send(self, frames):
        self._on_the_way.append(frames)
        if len(self._on_the_way) == 1:
            self.network.after(self.network.random.uniform(0, self.network.delay_seconds), self._deliver)

    def _deliver(self):
        peer = self.peer
        if peer.is_open and self.network.is_cut(self.device, peer.device):
            self.network.after(_RETRY_SECONDS, self._deliver)
            return
        arrived, self._on_the_way = self._on_the_way, deque()
        for frames in arrived:
            if frames is HUNG_UP:
                peer.close()
            elif peer.is_open:
                peer.heard_at = self.network.now
                peer.device.on_frames(peer.link, frames)
