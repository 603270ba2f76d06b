"""The tables of classes, and the way from an older format to this one. docs/classes.md defines them."""

import sqlalchemy as sql
from sqlalchemy import JSON, BigInteger, Boolean, Column, Connection, Integer, Table, Text

from .typed import Unavailable

VERSION = 2

_tables = sql.MetaData()
FORMAT = Table(
    "forest_lab_format",
    _tables,
    Column("version", Integer, nullable=False),
    Column("reading", BigInteger),  # of the clock, at the last sweep
    Column("calendar", BigInteger),  # the store's own time then
)
CLASSES = Table(
    "forest_lab_classes",
    _tables,
    Column("code", Text, primary_key=True),
    Column("key_hash", Text, nullable=False, index=True),
    Column("seed", BigInteger, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("active", BigInteger, nullable=False),
    Column("tasks", JSON, nullable=False),
    Column("joining", Boolean, nullable=False),
    Column("stage", JSON, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("details", JSON),
)
SEATS = Table(
    "forest_lab_seats",
    _tables,
    Column("code", sql.ForeignKey(CLASSES.c.code, ondelete="CASCADE"), primary_key=True),
    Column("key_hash", Text, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("work", JSON, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("version", BigInteger, nullable=False),
    Column("details", JSON),
)
REVOKED = Table("forest_lab_revoked", _tables, Column("key_hash", Text, primary_key=True))


def bring_up_to_date(db: Connection, now: int) -> None:
    if not sql.inspect(db).has_table(FORMAT.name):
        _tables.create_all(db)
        db.execute(FORMAT.insert(), {"version": VERSION, "reading": now, "calendar": now})
    found = db.execute(sql.select(FORMAT.c.version)).scalar_one()
    if found > VERSION:
        raise Unavailable(
            f"The classes were stored by a newer Forest Lab (format {found}; this one reads "
            f"{VERSION}). They have been left as they are. Update the app to open them."
        )
    if found == 1:
        _from_1(db, now)


def _from_1(db: Connection, now: int) -> None:
    """In format 1 a seat was one browser, and a class knew only the poll on screen."""
    for column in (FORMAT.c.reading, FORMAT.c.calendar, CLASSES.c.details, SEATS.c.details):
        db.exec_driver_sql(f"ALTER TABLE {column.table} ADD COLUMN {column.name} {column.type}")
    REVOKED.create(db)
    for (device,) in db.execute(sql.select(SEATS.c.key_hash).distinct()).all():
        theirs = SEATS.update().where(SEATS.c.key_hash == device)
        db.execute(theirs.values(details={"devices": {device: 0}}))
    for code, stage in db.execute(sql.select(CLASSES.c.code, CLASSES.c.stage)).all():
        if poll := stage.pop("poll"):
            poll["address"] = stage["address"]
            before = [poll | {"number": poll["number"] - 1}] if poll.pop("again") else []
            stage |= {"polls": [*before, poll], "showing": poll["number"]}
        db.execute(CLASSES.update().where(CLASSES.c.code == code).values(stage=stage, details={}))
    last = db.execute(sql.select(sql.func.max(CLASSES.c.active))).scalar_one() or now
    db.execute(FORMAT.update().values(version=2, reading=last, calendar=last))
