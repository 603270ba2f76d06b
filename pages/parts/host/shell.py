"""The HTML that every drawn page begins as. Its addresses are relative, so it works under any prefix."""

from pages.parts.catalog import NATIVE, Entry
from pages.parts.draw.markup import Markup, h, join
from pages.parts.host import files, wire
from pages.parts.host.files import WEB

# All that app.js imports, so that a slow link fetches them side by side.
SCRIPTS = [file for file in sorted(WEB.glob("*.js")) if file.stem not in ("app", "tree_editor")]
FONTS = ("sans-normal", "latin-600-normal")  # those of the first words on any page


def page(entry: Entry, ticket: str) -> Markup:
    own = files.assets(entry)
    scripts = [*map(files.address, SCRIPTS), own["script"]]
    fonts = (files.address(WEB / "fonts" / f"{name}.woff2") for name in FONTS)
    head = h.head(
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.meta(name="color-scheme", content="light dark"),
        h.title(entry.title),
        h.link(rel="icon", href=files.address(WEB / "icon.svg")),
        h.link(rel="stylesheet", href=files.address(WEB / "all.css")),
        h.script(type="module", src=files.address(WEB / "app.js")),
        (h.link(rel="modulepreload", href=script) for script in scripts if script),
        (h.link(rel="preload", as_="font", href=font, crossorigin=True) for font in fonts),
    )
    body = h.body(
        h.div["opening"](h.h2("Forest Lab"), h.p(entry.question), h.p("Loading…")),
        h.noscript("Forest Lab needs JavaScript."),
        h.div(id="stage"),
        h.p["connection"](role="status"),
        data_ticket=ticket,
        data_native=" ".join(each.path for each in NATIVE),
        data_most_inputs=wire.MOST_INPUTS,
    )
    return join(Markup("<!doctype html>"), h.html(head, body, lang="en"))
