"""The door of a real table on loopback, as strangers meet it."""

import secrets

import pytest
import trio
from msgspec.structs import replace

from durnius_p2p import jsonlines
from durnius_p2p.crypto.signing import Signer
from durnius_p2p.net import admission, mesh, messages
from durnius_p2p.net.addresses import Address
from durnius_p2p.net.admission import Refused
from durnius_p2p.net.channel import LINK_ERRORS, Channel, listening_context
from tests.support.people import CODE, names, room


def somebody():
    return Signer(secrets.token_bytes(32))


async def refusal(address, attempt):
    call = await admission.call([address], 60)
    try:
        with pytest.raises(Refused) as refused:
            await attempt(call)
    finally:
        call.channel.close()
    return refused.value.why


async def hang_up_on_the_riddle(address, source):
    """The first word of the host's answer."""
    socket = trio.socket.socket()
    await socket.bind((source, 0))
    await socket.connect(address)
    with socket:
        channel, signer = Channel.calling(trio.SocketStream(socket)), somebody()
        greeting = messages.read_handshake(await channel.receive(8192))
        signature = signer.sign("knock", greeting.challenge, channel.listener_key())
        await channel.send(messages.Knock(signer.key, signature, True, b"A" * 33))
        answer = messages.read_handshake(await channel.receive(8192))
    return getattr(answer, "why", "riddle")


async def test_guesses_count_from_their_start_and_one_address_cannot_use_up_the_others(monkeypatch):
    monkeypatch.setattr(admission, "MAX_GUESSES_PER_ADDRESS", 2)
    monkeypatch.setattr(admission, "MAX_GUESSES", 4)
    async with room() as here:
        ona = await here.host("Ona")
        try:
            answers = [await hang_up_on_the_riddle(here.address, "127.0.0.2") for _ in range(3)]
        except OSError:
            answers = None
        if answers:
            await here.join("Jonas")
            answers += [await hang_up_on_the_riddle(here.address, "127.0.0.3") for _ in range(2)]
            assert answers == ["riddle", "riddle", "locked", "riddle", "riddle"]
            assert await refusal(here.address, lambda call: call.join(somebody(), CODE)) == "locked"
            await ona.press("New code")
            await here.join("Rūta", code=(await ona.lobby(lambda lobby: lobby.code != CODE)).code)
    if answers is None:
        pytest.skip("this system has only one loopback address")


async def test_a_stranger_gets_no_link_without_the_code():
    async with room() as here:
        await here.host("Ona")
        assert await refusal(here.address, lambda call: call.enter(somebody())) == "stranger"
        assert await refusal(here.address, lambda call: call.join(somebody(), None)) == "code"


async def test_the_right_code_is_worthless_to_a_relay_with_another_certificate():
    """The newcomer binds the code to the key that it sees, which here is not the host's."""

    async def through_a_relay(call):
        newcomer = somebody()
        real_sign = newcomer.sign
        newcomer.sign = lambda label, challenge, key: real_sign(label, challenge, call.key)
        await call._replace(key=somebody().key).join(newcomer, CODE)

    async with room() as here:
        await here.host("Ona")
        assert await refusal(here.address, through_a_relay) == "code"


async def test_idle_and_junk_connections_keep_nobody_out_and_are_dropped():
    async with room() as here:
        ona = await here.host("Ona")
        idlers = [await trio.open_tcp_stream(*here.address) for _ in range(mesh.MAX_STRANGERS + 20)]
        for idler in idlers[-10:]:
            await idler.send_all(b"GET / HTTP/1.1\r\n\r\n")
        await here.join("Jonas")
        assert names((await ona.lobby(lambda lobby: "Jonas" in names(lobby.chairs))).chairs) == [
            "Ona",
            "Jonas",
        ]
        assert await idlers[0].receive_some() == b""
        for idler in idlers:
            await idler.aclose()


@pytest.mark.parametrize(
    "message", ["x" * messages.MAX_HANDSHAKE_BYTES, [[[[[[[[[[[[[[1]]]]]]]]]]]]]], {"type": "knock"}]
)
async def test_a_malformed_knock_ends_only_its_own_connection(message):
    async with room() as here:
        await here.host("Ona")
        call = await admission.call([here.address], 60)
        await call.channel.send(message)
        with pytest.raises(LINK_ERRORS):
            await call.channel.receive(8192)
        call.channel.close()
        await here.join("Jonas")


@pytest.mark.parametrize(("version", "advice"), [(2, "upgrade yours"), (0, "its host must upgrade")])
async def test_another_version_says_who_must_upgrade(version, advice):
    listener = await mesh.listen("127.0.0.1", 0)
    async with listener, room() as here:
        jonas = here.knock("Jonas", address=Address(*listener.socket.getsockname()))
        async with await listener.accept() as tcp:
            await Channel(tcp, listening_context(somebody()), server_side=True).send(
                {"version": version, "new": []}
            )
            await jonas.gone.wait()
        assert advice in jonas.outcome


def test_a_presence_cannot_be_changed_or_made_newer_by_whoever_passes_it_on():
    presence = messages.Presence("Ona", (), 1, bytes(32), None, 0, (), None, False, messages.Tally(), None)
    signed = messages.sign_presence(presence, 5, somebody())
    assert messages.open_presence(signed) == presence
    for forged in (
        replace(signed, count=6),
        replace(signed, presence=jsonlines.encode(replace(presence, left=True))),
    ):
        with pytest.raises(jsonlines.Malformed):
            messages.open_presence(forged)
