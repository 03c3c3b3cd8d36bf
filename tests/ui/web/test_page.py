"""The page in real Chromium, with the test in the program's place: scenes go in, commands come out."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from durnius_p2p.screens.scene import Action, Menu, Notice, Player, Scene
from tests.ui.web.harness import NARROW, WIDE
from tests.ui.web.scenes import CROWD, DEFENCE, DEFENDING, HOSTILE, LEAVING, LOBBY, SAMPLES

# The cards whose corner, where the rank and suit are, is covered or off the screen.
HIDDEN_CORNERS = """() => [...document.querySelectorAll(".hand .card, .bout .card")].filter((card) => {
  const probe = card.firstChild.appendChild(document.createElement("i"));
  probe.style.cssText = "position: absolute; left: 13%; top: 20%";
  const { x, y } = probe.getBoundingClientRect();
  probe.remove();
  return document.elementFromPoint(x, y)?.closest(".card") !== card;
}).map((card) => card.dataset.key)"""

# Notes where each card's flight begins, without holding it up.
WATCH_FLIGHTS = """() => {
  window.flights = {};
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    if (frames.transform) flights[this.dataset.key] = frames.transform[0];
    return animate.call(this, frames, timing);
  };
}"""
FLEW_FROM = """(key) => {
  const { e, f } = new DOMMatrix(flights[key]);
  const card = document.querySelector(`.card[data-key="${key}"]`);
  const stage = card.closest(".stage").getBoundingClientRect();
  return [stage.x + e + card.offsetWidth / 2, stage.y + f + card.offsetHeight / 2];
}"""


def card(tab, name):
    return tab.locator(f'.card[data-key="{name}"]')


def centre(locator):
    box = locator.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def drag(tab, name, to):
    tab.mouse.move(*centre(card(tab, name)))
    tab.mouse.down()
    tab.mouse.move(*to, steps=3)
    tab.mouse.up()


def press_on_layout(tab, letter):
    tab.locator("body").dispatch_event("keydown", {"key": letter})


@pytest.fixture
def defending(served, tab):
    served.show(DEFENDING)
    expect(card(tab, "AH")).to_be_visible()
    return tab


def test_a_click_plays_a_card_or_asks_the_program_why_not(served, defending):
    card(defending, "JC").click()
    assert served.next_command() == "beat 7C JC"
    card(defending, "KD").dblclick()
    assert served.next_command() == "card KD"
    defending.get_by_role("button", name="Take").click()
    assert served.next_command() == "take"


def test_a_card_with_several_plays_lets_the_player_choose(served, defending):
    card(defending, "AH").click()
    defending.get_by_role("menuitem", name="Beat 7♠").click()
    assert served.next_command() == "beat 7S AH"
    card(defending, "AH").click()
    card(defending, "7C").click()
    assert served.next_command() == "beat 7C AH"
    served.show(SAMPLES["lead"])
    card(defending, "8D").click()
    defending.get_by_role("menuitem", name="Lead 8♣ 8♦").click()
    assert served.next_command() == "attack 8C 8D"


def test_a_dragged_card_is_played_on_what_it_is_dropped_on(served, defending):
    x, y = centre(card(defending, "QS"))
    drag(defending, "QS", (x + 40, y))
    drag(defending, "AH", centre(card(defending, "7S")))
    assert served.next_command() == "beat 7S AH"
    drag(defending, "7D", centre(defending.locator(".slot")))
    assert served.next_command() == "transfer 7D"


def test_the_keyboard_alone_plays_and_keeps_its_place_in_the_hand(served, defending):
    for key in ("End", "Enter", "Escape", "Enter", "2"):
        defending.keyboard.press(key)
    assert served.next_command() == "beat 7S AH"
    served.show(replace(DEFENDING, page=replace(DEFENCE, hand=DEFENCE.hand[:-1], plays=DEFENCE.plays[:3])))
    expect(card(defending, "KD")).to_be_focused()
    for key in ("ArrowLeft", "Space"):
        defending.keyboard.press(key)
    assert served.next_command() == "beat 7S QS"


def test_an_unlisted_table_is_joined_by_address_only(served, tab):
    ways, by_address = tab.locator(".commands code"), "durnius-p2p join 198.51.100.14:36360"
    served.show(Scene(LOBBY))
    expect(ways).to_have_text(["durnius-p2p join", by_address])
    served.show(Scene(replace(LOBBY, listed=False)))
    expect(ways).to_have_text([by_address])


def test_shortcuts_work_on_russian_and_lithuanian_layouts(served, defending):
    press_on_layout(defending, "Е")
    assert served.next_command() == "take"
    served.show(Scene(Menu("Tables", items=(Action("table 1", "Ona", "1"), Action("table 2", "Jonas", "2")))))
    expect(defending.get_by_role("heading")).to_have_text("Tables")
    press_on_layout(defending, "č")
    assert served.next_command() == "table 2"


def test_a_dialog_silences_the_page_and_escape_chooses_its_last_action(served, defending):
    served.show(replace(DEFENDING, dialog=LEAVING))
    expect(defending.get_by_role("dialog", name="Leave the table?")).to_be_visible()
    for key in ("t", "Escape", "y"):
        defending.keyboard.press(key)
    assert [served.next_command(), served.next_command()] == ["stay", "leave now"]


def test_typing_survives_new_scenes_and_sets_off_no_shortcut(served, tab):
    served.show(replace(SAMPLES["code"], notice=None))
    expect(tab.get_by_label("Code")).to_be_focused()
    tab.keyboard.type("482 q")
    served.show(replace(SAMPLES["code"], notice=Notice("Still looking")))
    expect(tab.get_by_role("status")).to_have_text("Still looking")
    tab.keyboard.type("913\n")
    assert served.next_command() == "code 482 q913"


def test_a_replay_steps_by_key_slider_and_list(served, tab):
    served.show(SAMPLES["replay"])
    expect(tab.get_by_text("He played K♠, which was never dealt to him.")).to_be_visible()
    tab.keyboard.press("ArrowRight")
    tab.get_by_role("slider").fill("30")
    tab.get_by_role("button", name="Deal 3").click()
    assert [served.next_command() for _ in range(3)] == ["next", "move 30", "deal 3"]


def test_a_screen_reader_is_told_the_cards_and_the_title_calls_the_player(served, defending):
    hand = defending.get_by_role("toolbar", name="Your hand")
    expect(hand.get_by_role("button", name="ace of hearts, trump")).to_be_visible()
    expect(defending).to_have_title("● Your turn · Durnius")
    served.show(Scene(replace(DEFENCE, table=(("7C", "JC"),), hand=("6D",), plays=())))
    expect(defending.locator("#spoken")).to_contain_text("seven of clubs, beaten by jack of clubs")
    expect(defending).to_have_title("Durnius")


@pytest.mark.parametrize("viewport", [WIDE, NARROW], ids=["wide", "narrow"])
def test_every_page_fits_the_window_and_shows_every_cards_corner(served, open_tab, viewport):
    tab = open_tab(served.address, viewport=viewport)
    for name, scene in SAMPLES.items():
        served.show(replace(scene, notice=Notice(name)))
        expect(tab.locator("#notice")).to_have_text(name)
        overflow = "Math.max(...[page, bar].map((part) => part.scrollWidth - part.clientWidth))"
        assert tab.evaluate(f"() => {overflow}") == 0, name
        if name in ("crowd", "pairs", "defence"):
            assert tab.evaluate(HIDDEN_CORNERS) == [], name


def test_players_sit_clockwise_from_me_and_their_names_are_only_text(served, tab):
    served.show(Scene(replace(CROWD, me=2)))
    expect(tab.get_by_text(HOSTILE, exact=True)).to_be_visible()
    places = [centre(seat) for seat in tab.locator(".seat").all()]
    assert max(places, key=lambda place: place[1]) == places[2]
    assert sorted((0, 1, 3, 4, 5), key=lambda seat: places[seat][0]) == [3, 4, 5, 0, 1]
    with pytest.raises(Exception, match="TrustedHTML"):
        tab.evaluate("(name) => { document.body.innerHTML = name; }", HOSTILE)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_fly_from_where_they_were_unless_motion_is_reduced(served, open_tab, motion):
    def board(role, mine, theirs, **changes):
        players = (Player("Ona", len(mine), "leader"), Player("Jonas", theirs, role))
        return Scene(replace(DEFENCE, players=players, hand=mine, plays=(), **changes))

    served.show(board("taking", ("6D",), 2, table=(("7C", None),), stock=2))
    tab = open_tab(served.address, reduced_motion=motion)
    table, stock = centre(card(tab, "7C")), centre(card(tab, "stock:0"))
    tab.evaluate(WATCH_FLIGHTS)
    served.show(board("defender", ("6D", "KD"), 3, table=(), stock=1))
    expect(card(tab, "KD")).to_be_attached()
    if motion == "reduce":
        assert tab.evaluate("() => flights") == {}
    else:
        assert tab.evaluate(FLEW_FROM, "1:2") == pytest.approx(table, abs=2)
        assert tab.evaluate(FLEW_FROM, "KD") == pytest.approx(stock, abs=2)


def test_every_tab_keeps_the_last_scene_and_says_that_the_program_has_ended(served, defending, open_tab):
    second = open_tab(served.address)
    expect(card(second, "AH")).to_be_visible()
    served.show(SAMPLES["over"])
    assert served.close()
    for tab in (defending, second):
        expect(tab.get_by_role("alert")).to_contain_text("The program has ended")
        expect(tab.get_by_role("heading", name="Jonas is the durnius")).to_be_visible()
        expect(tab.get_by_role("button", name="Next deal")).to_be_disabled()
