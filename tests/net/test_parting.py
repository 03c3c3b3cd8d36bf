"""A link that is given up on purpose first carries what was left to say."""

from durnius_p2p.screens.inputs import Interrupt
from durnius_p2p.screens.scene import Notice
from tests.support.people import names, room


async def test_a_machine_that_leaves_is_heard_to_the_end():
    async with room() as here:
        ona = await here.host("Ona")
        jonas = await here.join("Jonas")
        await ona.lobby(lambda lobby: len(lobby.chairs) == 2)
        jonas.desk.send(Interrupt())
        await jonas.gone.wait()
        await ona.lobby(lambda lobby: names(lobby.chairs) == ["Ona"])
    assert [str(notice.text) for notice in ona.heard(Notice)] == [
        "Jonas is here.",
        "Jonas has left the table.",
    ]


async def test_a_machine_that_is_a_peer_no_longer_still_hears_the_last_word():
    """The host drops a guest who has finished, and that guest must still hear that the host has finished too."""
    async with room() as here:
        patient = {"attended": False, "autoplay": "easy", "patience_seconds": 10**6}
        ona = await here.host("Ona", deals=1, **patient)
        jonas = here.knock("Jonas", **patient)
        for person in (ona, jonas):
            await person.gone.wait()
    assert [report.verdict for person in (ona, jonas) for report in person.outcome] == ["fair"] * 2
