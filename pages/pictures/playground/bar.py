"""The row above the maps: adding trees, and choosing what a click on a map does."""

from labs.playground.points import ERASE
from labs.playground.shapes import Shape
from pages.pictures.playground.bits import does, mark


def transport(trees: int, most: int, playing: bool) -> str:
    play = f"{does('pause')}>Pause" if playing else f"{does('play')}>Play"
    return (
        f'<div class="transport"><button class="play" {play}</button>'
        f"<button {does('grow')} aria-disabled='{str(trees == most).lower()}'>Add a tree</button>"
        f'<label>Trees<input type="range" name="trees" min="1" max="{most}" value="{trees}"></label>'
        f'<b class="count" aria-hidden="true">{trees}</b></div>'
    )


def tools(shape: Shape, edited: bool) -> str:
    """The browser keeps which tool is in hand, so choosing one needs no rerun."""
    adders = [
        f'<button data-tool="{label}" aria-label="Add {name}" title="Add {name}">{mark(label)}</button>'
        for label, name in enumerate(shape.classes)
    ] or ['<button data-tool="0">a point</button>']
    undoing = "".join(
        f'<button class="quiet" {does(verb)} aria-disabled="{str(not edited).lower()}">{verb.title()}</button>'
        for verb in ("undo", "clear")
    )
    return (
        '<div class="tools" role="group" aria-label="What a click on a map does">'
        f'Click to add {"".join(adders)} or <button data-tool="{ERASE}">remove</button>{undoing}</div>'
    )


def hint(text: str) -> str:
    return f'<p class="note not-presented">{text}</p>'
