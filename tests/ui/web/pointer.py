"""Finding cards on the page, and handling them as a player does."""


def card(tab, name):
    return tab.locator(f'.card[data-key="{name}"]')


def centre(locator):
    box = locator.bounding_box()
    return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]


def corner(tab, name):
    """A point of the card that its neighbours leave uncovered."""
    box = card(tab, name).bounding_box()
    return [box["x"] + box["width"] * 0.25, box["y"] + box["height"] * 0.25]


def drag(tab, name, to):
    """The card's middle ends up at `to`."""
    (x, y), (middle_x, middle_y) = corner(tab, name), centre(card(tab, name))
    tab.mouse.move(x, y)
    tab.mouse.down()
    tab.mouse.move(to[0] + x - middle_x, to[1] + y - middle_y, steps=3)
    tab.mouse.up()


def press_on_layout(tab, letter):
    tab.locator("body").dispatch_event("keydown", {"key": letter})
