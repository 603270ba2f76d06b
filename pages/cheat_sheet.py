"""What do I keep? One sheet that prints well."""

from pages.parts import links
from pages.parts.picture import picture
from pages.pictures import cheat_sheet


def show() -> None:
    picture(cheat_sheet.draw(), key="sheet", script="pictures/cheat_sheet.js")
    links.previous_and_next()
