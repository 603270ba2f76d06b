"""A drawing as one figure, which a page's script can bring to life."""

import json
from functools import lru_cache
from urllib.parse import urlencode

from pages.parts.draw.markup import Attributes, Markup, h


def picture(
    markup: Markup, *, alt: str = "", script: bool = False, data: object = None, **attributes: str
) -> Markup:
    """`alt` says what it shows now. Its width is what `@container` rules measure.

    With `script`, the page's script.js gets the hooks that web/picture.js describes, and `data`.
    Text in `data` that the script shows as markup must be `Markup`.
    """
    return h.div["picture"](
        markup,
        role="figure" if alt else None,
        aria_label=alt or None,
        data_script=script,
        data_data=None if data is None else json.dumps(data, separators=(",", ":")),
        **attributes,
    )


@lru_cache(maxsize=4096, typed=True)
def sets(**changes: object) -> Attributes:
    """Makes a click send values: `h.button("Next tree", **sets(tree=3))`.

    They are settings, unless the element or one around it has a handler (`state.on`).
    """
    return {"data_set": urlencode(changes)}
