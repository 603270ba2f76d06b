"""A link and a QR code for exactly what is on screen."""

from functools import partial

from labs.classes.plans import Stop
from labs.classes.room import Room
from pages.parts.classes import classroom, plans
from pages.parts.draw.code import copyable
from pages.parts.draw.markup import Markup, h, join
from pages.parts.host import links, state
from pages.parts.lesson import course
from pages.parts.lesson.controls import action, link

EMBEDDED_HEIGHT = 740


def panel() -> Markup:
    """The link keeps a student in their class. The course page's frame outlives any class."""
    path, query, room = state.page().path, state.current().query(), classroom.room()
    url, reachable = links.link_to(path, query | ({"class": room.code} if room else {}))
    size = {"width": "100%", "height": EMBEDDED_HEIGHT}
    frame = h.iframe(src=links.link_to(path, query)[0], title=state.page().question, **size)
    own = [_adder(each) for each in classroom.own("plan")]
    hint = "First make a plan of your own at the ", link("teach", "lecturer’s desk"), "."
    planning = h.p["row-of"](own or hint), classroom.notice()
    return join(
        copyable(url, "Copy the link"),
        links.qr_code(url) if reachable else links.ONLY_HERE,
        # As plain text: it is to be read and pasted.
        h.details(h.summary("Embed it in a course page"), copyable(f"{frame}", "Copy the HTML")),
        h.details(h.summary("Add it to a lecture plan"), planning),
    )


def _adder(room: Room) -> Markup:
    here, plan = course.here().with_settings(state.current()).target, plans.plan_in(room)
    if plan.stops and plan.stops[-1].show == here:
        return h.span("✓ It is the last stop of ", h.bdi(plan.title), role="status")
    add = partial(plans.edit, room, lambda latest: latest.having(Stop("", show=here)))
    return action(h.bdi(plan.title), add, f"add to {room.code}")
