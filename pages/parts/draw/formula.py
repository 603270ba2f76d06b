"""Formulas with their numbers filled in. A symbol explains itself on hover, focus and tap."""

from pages.parts.draw.markup import Child, Markup, h, join


def symbol(shown: Child, meaning: str) -> Markup:
    explained = h.span["meaning"](meaning, role="note", translate="yes")
    return h.span["symbol"](shown, explained, tabindex=0)


def fraction(top: Child, bottom: Child) -> Markup:
    return h.span["fraction"](h.span(top), h.span["spoken"](" over "), h.span(bottom))


def slot(name: str, *children: Child) -> Markup:
    """A part that a drag can refill in the browser."""
    return h.span(*children, data_slot=name)


def equation(first: Child, *rest: Child) -> Markup:
    """Sides joined by equals signs, which break between sides on a narrow screen."""
    sides = (h.span("= ", side) for side in rest)
    return h.div["equation"](join(h.span(first), *sides, between=" "), translate="no")
