"""Made-up tables whose rows are independent, or are tied together by a subject or by time."""

import numpy as np
import pandas as pd

from labs.tables import prepare, read_table


def dataset_of(frame, target="y", **options):
    return prepare(read_table(frame.to_csv(index=False).encode(), "table.csv"), target, **options)


def _classes(values, count):
    return pd.qcut(values, count, labels=["low", "mid", "high"][:count]).astype(str)


def _dates(days):
    return pd.Timestamp("2020-01-01") + pd.to_timedelta(days, "D")


def independent(seed):
    """Each row is drawn alone. Categories and repeated numbers may predict; dates do not."""
    random = np.random.default_rng([1, seed])
    rows = int(random.choice([60, 150, 400, 1000]))
    frame = pd.DataFrame(random.normal(size=(rows, 3)).round(2), columns=["a", "b", "c"])
    y = random.choice([0, 1, 2]) * frame["a"] + random.normal(size=rows)
    for name, labels in {"sex": 2, "island": 3, "region": 12, "shop": rows // 8}.items():
        if random.random() < 0.6:
            codes = random.integers(labels, size=rows)
            frame[name] = [f"{name} {code}x" for code in codes]
            y += random.choice([0, 1.5]) * random.normal(size=labels)[codes]
            if labels <= 3:
                frame["b"] += 2 * codes
    for name, values in {"age": 50, "rooms": 9, "delivery time": 30}.items():
        if random.random() < 0.6:
            frame[name] = random.integers(values, size=rows) + 1
            y += random.choice([0, 5]) * frame[name] / values
    if random.random() < 0.5:
        frame["date"] = _dates(np.sort(random.integers(700, size=rows)))
    if random.random() < 0.3:
        frame["year"] = random.integers(2005, 2020, rows)
    if random.random() < 0.3:
        frame["customer_id"] = random.integers(rows // 4, size=rows)
    frame["y"] = _classes(y, 2 + seed % 4 // 2) if seed % 2 else y.round(2)
    if by := random.choice(["", "y", "y", "a"]):
        frame = frame.sort_values(by)
    if random.random() < 0.5:
        frame.insert(0, "id", np.arange(rows) + 1)
    return frame


def repeated_subjects(seed):
    """Each subject has measurements and a target of its own, which have nothing in common."""
    random = np.random.default_rng([2, seed])
    subjects, visits = int(random.choice([24, 40, 100])), int(random.choice([3, 6, 12]))
    who = np.repeat(np.arange(subjects), visits)
    noise = random.choice([0.15, 0.4]) * random.normal(size=(len(who), 4))
    frame = pd.DataFrame(
        (random.normal(size=(subjects, 4))[who] + noise).round(2), columns=[*"abcd"]
    )
    own = random.normal(size=subjects)
    name = random.choice(["patient_id", "Subject", "code", "Proband"])
    frame.insert(0, name, [f"P{each}x" for each in who] if seed % 2 else 101 + who)
    numbers = (own[who] + 0.3 * random.normal(size=len(who))).round(2)
    frame["y"] = np.asarray(_classes(own, 2))[who] if seed % 4 < 2 else numbers
    return frame.sample(frac=1, random_state=seed) if random.random() < 0.5 else frame


def over_time(seed):
    """The target drifts or climbs, and the inputs wander without any link to it."""
    random = np.random.default_rng([3, seed])
    rows = int(random.choice([120, 300, 800]))
    steps = np.arange(rows)
    frame = pd.DataFrame(random.normal(size=(rows, 3)).cumsum(axis=0).round(2), columns=[*"abc"])
    name, times = [
        ("day", _dates(steps)),
        ("year", 1990 + steps * 30 // rows),
        (random.choice(["t", "step", "reading", "id"]), steps + 1),
    ][seed % 3]
    frame.insert(0, name, times)
    climb = 6 * steps / rows + random.normal(0, 0.4, rows)
    frame["y"] = (climb if seed % 2 else random.normal(size=rows).cumsum()).round(2)
    return frame.sample(frac=1, random_state=seed) if random.random() < 0.3 else frame


RESPONSES = ("level", "weekend", "level and weekend", "slope", "five days", "threshold", "none")


def many_shops(response, shops=60, seed=0, rows=2400):
    """Each shop has a level of its own, or its own way of responding to another column, or neither."""
    random = np.random.default_rng([4, seed])
    shop, day = random.integers(shops, size=rows), random.integers(5, size=rows)
    x, weekend, own = random.normal(size=rows), day > 2, random.normal(size=(shops, 6))[shop]
    effects = (
        own[:, 0] + x / 2,
        own[:, 0] * (2 * weekend - 1) + x / 3,
        own[:, 1] + own[:, 0] * (2 * weekend - 1) + x / 3,
        own[:, 0] * x,
        own[np.arange(rows), day],
        own[:, 1] + 2 * own[:, 0] * (x > 0.7),
        0 * x,
    )
    days = np.take(["Mon", "Wed", "Fri", "Sat", "Sun"], day)
    frame = pd.DataFrame({"shop": [f"S{each}x" for each in shop], "x": x.round(2)})
    frame["day"] = days if response == "five days" else np.where(weekend, "weekend", "weekday")
    y = effects[RESPONSES.index(response)] + random.normal(0, 0.3, rows)
    return frame.assign(noise=random.random(rows).round(2), y=y.round(2))


def catalogue():
    """Its ID follows the makers' alphabet, and each maker has sizes and prices of its own."""
    random = np.random.default_rng(5)
    maker = np.sort(random.integers(20, size=200))
    sizes = random.normal(size=(20, 3))[maker] + random.normal(0, 0.1, (200, 3))
    frame = pd.DataFrame(sizes.round(2), columns=["a", "b", "y"])
    frame.insert(0, "model", [f"{chr(65 + each)}co {row}" for row, each in enumerate(maker)])
    return frame.assign(item_id=range(1, 201))
