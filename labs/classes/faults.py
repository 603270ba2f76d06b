"""Why the database failed, in our own words: a driver's message can quote a password or a row."""

_SETTING = "FOREST_LAB_DATABASE_URL"
_CAUSES = {
    ("lock timeout", "is locked", "idle-in"): "Another server held it for too long. Try again.",
    ("password", 'role "'): f"It refuses the user or the password in {_SETTING}.",
    ("does not exist",): f"The database that {_SETTING} names does not exist.",
    ("resolve host", "translate host"): f"The host name in {_SETTING} is not known.",
    ("connection refused", "timeout"): f"Nothing answers at the host and port in {_SETTING}.",
    ("readonly", "read-only", "permission"): "It is read-only for this app. Allow it to write.",
    ("unable to open", "directory", "file exists"): f"The file in {_SETTING} cannot be opened.",
    ("not a database", "malformed"): "Its file is damaged, or is no SQLite database.",
    ("is full", "no space"): "Its disk is full.",
}


def cause(error: Exception) -> str:
    theirs = getattr(error, "orig", error)
    said = str(theirs).lower()
    known = (words for signs, words in _CAUSES.items() if any(sign in said for sign in signs))
    return next(known, f"It failed with {type(theirs).__name__}. Try again in a moment.")
