"""Every view that a step's own controls lead to."""

import json
from itertools import product
from urllib.parse import urlencode

from tests.pages.headless import open_page

FEW_STOPS = 6  # of a longer slider, only the two ends are tried


def changes_offered(place):
    """Each mix of its menus' options, and then each slider's stops, one slider at a time."""
    tab, menus, sliders = open_page(place.target), {}, []
    for name in place.entry.settings().rules().keys() - {"step", "seed"}:
        fields = f'main [name="{name}"]'
        if options := tab.find(f"{fields} option, {fields}[type=radio]"):
            menus[name] = [each["value"] for each in options]
        elif tab.find(f"{fields}[type=checkbox]"):
            menus[name] = ["0", "1"]
        for slider in tab.find(f"{fields}[data-stops]"):
            stops = [stop for stop, _ in json.loads(slider["data-stops"])]
            tried = stops if len(stops) <= FEW_STOPS else (stops[0], stops[-1])
            sliders += [{name: str(stop)} for stop in tried]
    tab.close()
    mixes = [dict(zip(menus, mix, strict=True)) for mix in product(*menus.values())]
    return sorted(mixes + sliders, key=lambda change: sorted(change.items()))


def sentence_of(place, change, seed):
    tab = open_page(f"{place.entry.path}?{urlencode(dict(place.query) | change | {'seed': seed})}")
    tab.close()
    return tab.sentence
