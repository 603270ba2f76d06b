"""Good out of bag, bad in production. Why?

Until a cause is named, nothing that depends on it is sent but the measurements asked for.
"""

from functools import partial

from labs.cases import Case, investigate
from labs.cases.fixes import RIGHT_FIX
from labs.cases.tables import MONTHS, PRODUCTION_MONTHS, ROWS
from labs.cases.trial import TREES
from labs.progress import Event
from pages.cases import telling
from pages.cases.causes import CAUSES, FIXES, filled
from pages.cases.diagnostics import DIAGNOSTICS
from pages.cases.drawing import scores
from pages.cases.settings import Settings
from pages.cases.stories import Story, story_of
from pages.parts import jobs, site
from pages.parts.draw.fields import whole_number
from pages.parts.draw.icons import icon
from pages.parts.draw.markup import Child, Markup, h, join, sets
from pages.parts.draw.quiz import verdict
from pages.parts.draw.words import count, listed
from pages.parts.host import progress, state
from pages.parts.lesson.controls import action, link
from pages.parts.lesson.settings import MAX_SEED, seed_after

__all__ = ["Settings", "show"]

AFRESH = {"ran": "", "named": "", "tried": ""}


def show(settings: Settings) -> Markup:
    progress.read_back()
    story = story_of(settings.seed)
    case = jobs.shared(investigate, settings.seed, label="Training the forest").result
    parts = [_toolbar(settings.seed), _opening(case, story)]
    if case:
        parts += [_diagnose(case, story, settings), _name(case, story, settings)]
    if case and settings.named:
        parts.append(_fix(case, story, settings))
        if RIGHT_FIX[case.cause] in settings.tried:
            parts.append(_tell(case, story, settings))
    return join(parts, site.onward())


def _cases_named() -> list[Event]:
    return [event for event in progress.ledger().events if event.kind == "case"]


def _toolbar(seed: int) -> Markup:
    named = _cases_named()
    right = sum(event.right for event in named)
    record = f"You named the right cause in {right} of {count(len(named), 'case')}."
    tools = h.div["lab-tools"](
        whole_number("Seed", "seed", seed, 0, MAX_SEED, **sets(**AFRESH)),
        h.button(icon("dice"), "New case", **sets(seed=seed_after(seed), **AFRESH)),
        h.button(icon("reset"), "Start again", **sets(**AFRESH)),
    )
    invitation = "Interviewers like this question. Each seed hides one cause."
    return h.div["toolbar"](h.p["note"](record if named else invitation), tools)


def _opening(case: Case | None, story: Story) -> Markup:
    words = (
        f"It has {TREES} trees and learned from {ROWS:,} rows of {MONTHS} months. Then it went "
        f"into production, which means real use. After {PRODUCTION_MONTHS} months, the labels of "
        f"{ROWS:,} new rows are known."
    )
    columns = f"Its columns are {listed(story.columns)}. The data is generated."
    bars = join(h.p["caption"]("Accuracy"), scores(case.opening)) if case else jobs.bar()
    text = h.div["text"](h.p(h.b(story.opening), " ", words), h.p["note"](columns))
    return h.div["brief"](text, h.div(bars))


def _section(number: int, title: str, task: str, *children: Child) -> Markup:
    return h.section["part"](h.h2(h.span(number), title), h.p(task), *children)


def _card(setting: str, name: str, title: str, verb: str, method: str, result: Child) -> Markup:
    """Something to run once. Its button stays, so that the keyboard keeps its place."""
    chosen = getattr(state.current(), setting)
    done = name in chosen
    label, about = "Done" if done else verb, f"{setting} {name} {state.current().seed}"
    add = partial(state.change, **{setting: chosen if done else (*chosen, name)})
    run = action(label, add, about, aria_label=f"{label}: {title}", aria_disabled=done)
    return h.div["probe", done and "done"](
        h.div["head"](h.h3(title), run),
        method and h.p["note"](method),
        h.div["found"](done and result, aria_live="polite"),
        id=f"{setting}-{name}",
    )


def _diagnose(case: Case, story: Story, settings: Settings) -> Markup:
    def card(name: str) -> Markup:
        diagnostic, result = DIAGNOSTICS[name], None
        if name in settings.ran:
            drawn, sentence = diagnostic.find(case, story)
            result = drawn + h.p["says"](sentence)
        method = filled(diagnostic.method, case, story)
        return _card("ran", name, diagnostic.name, "Run", method, result)

    task = "Before each one, say what you expect to see. Stop when you know the cause."
    return _section(1, "Run diagnostics", task, h.div["probes"](map(card, DIAGNOSTICS)))


def _name(case: Case, story: Story, settings: Settings) -> Markup:
    def take(named: str) -> None:
        if settings.named:
            return
        state.change(named=named)
        this = (str(settings.seed),)
        if all(event.items != this for event in _cases_named()):
            progress.note("case", case.cause, given=named, right=named == case.cause, items=this)

    def option(name: str) -> Markup:
        cause, named = CAUSES[name], settings.named
        fate = "right" if named and name == case.cause else "wrong" * (name == named)
        face = h.b(cause.name) + h.span(filled(cause.meaning, case, story))
        about = f"name {name} {settings.seed}"
        return action(face, partial(take, name), about, fate, aria_disabled=bool(named))

    said = _verdict(case, story, settings.named) if settings.named else None
    suspects = h.div["suspects"](map(option, CAUSES))
    ruling = h.div["ruling text"](said, aria_live="polite")
    task = "Only your first answer to a case counts."
    return _section(2, "Name the cause", task, suspects, ruling)


def _verdict(case: Case, story: Story, named: str) -> Markup:
    def evidence(name: str) -> str:
        return DIAGNOSTICS[CAUSES[name].diagnostic].find(case, story)[1]

    cause, guessed = CAUSES[case.cause], CAUSES[named]
    found = f" The cause is {cause.name.lower()}. {evidence(case.cause)}"
    if guessed is cause:
        return verdict(True, h.b("Right."), found)
    expected = f"With {guessed.name.lower()}, {filled(guessed.sign, case, story)}."
    instead = h.p(f"{expected} Here is what this case shows. {evidence(named)}")
    return verdict(False, h.b("Not this time."), found) + instead


def _fix(case: Case, story: Story, settings: Settings) -> Markup:
    def card(name: str) -> Markup:
        outcome = case.fixes[name]
        result = scores(outcome) + verdict(outcome.worked, telling.judgement(outcome))
        return _card("tried", name, filled(FIXES[name], case, story), "Try", "", result)

    task = (
        "Each fix changes one thing in how the forest is trained or scored. It works if less than a "
        "third of the gap between the two scores is left. Find the one that works."
    )
    return _section(3, "Try a fix", task, h.div["probes fixes"](map(card, FIXES)))


def _tell(case: Case, story: Story, settings: Settings) -> Markup:
    parts = telling.answer(case, story, settings).items()
    labs = (h.li(link(target, title)) for target, title in CAUSES[case.cause].labs.items())
    another = sets(seed=seed_after(settings.seed), **AFRESH)
    aloud = h.dl["aloud"](h.dt(heading) + h.dd(words) for heading, words in parts)
    further = h.div["further"](
        h.div(h.p["caption"]("See it in the labs"), h.ul(labs)),
        h.button["primary"]("Next case", data_reveals=True, **another),
    )
    task = "Read this once. Then look away, and say the five parts in your own words."
    return _section(4, "Tell it aloud", task, aloud, further)
