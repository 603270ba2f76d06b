"""Classes in SQLite or PostgreSQL. docs/classes.md defines the format."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy import JSON, BigInteger, Boolean, Column, Connection, Integer, Table, Text
from sqlalchemy.dialects import postgresql, sqlite

from .room import (
    IDLE_DAYS,
    MOST_CLASSES,
    MOST_CLASSES_EACH,
    Keys,
    Poll,
    Refusal,
    Room,
    Seat,
    Stage,
    Unavailable,
    hashed,
    new_code,
    own_hash,
)

VERSION = 1
DAY = 24 * 3600
SWEEP_SECONDS = 3600
CONNECT_SECONDS = 5
SETUP_LOCK = 0x466F72657374  # any number that all replicas share
GONE = "This class has been deleted, or has expired."

_log = logging.getLogger(__name__)
_tables = sql.MetaData()
FORMAT = Table("forest_lab_format", _tables, Column("version", Integer, nullable=False))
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
)

# A vote runs these, so they are built once.
_THE_CLASS = CLASSES.c.code == sql.bindparam("wanted")
_LOCK = CLASSES.update().where(_THE_CLASS).values(version=CLASSES.c.version + 1).returning(CLASSES)
_NEWER_SEATS = SEATS.select().where(
    SEATS.c.code == sql.bindparam("wanted"), SEATS.c.version > sql.bindparam("known")
)


class Store:
    def __init__(self, url: str) -> None:
        try:
            self._engine = _engine(sql.make_url(url))
        except (sql.exc.ArgumentError, ValueError):
            raise Unavailable(
                "FOREST_LAB_DATABASE_URL must begin with postgresql:// or sqlite:/// and name a database."
            ) from None
        except ImportError:
            raise Unavailable(
                "PostgreSQL needs a driver: install forest-lab[postgresql]."
            ) from None
        local = self._engine.name == "sqlite"
        self._file = Path(self._engine.url.database or "") if local else None
        # SQLite's own writers wait by sleeping, which makes some of a crowd wait for long.
        self._writing = threading.Lock() if local else nullcontext()
        self._opening, self._next_sweep = threading.Lock(), 0.0
        put = (sqlite if local else postgresql).insert(SEATS)
        self._upsert = put.on_conflict_do_update(SEATS.primary_key, set_=dict(put.excluded))

    def close(self) -> None:
        self._engine.dispose()

    def create(self, keys: Keys, tasks: Sequence[str] = ()) -> Room:
        room = Room(new_code(), own_hash(keys), secrets.randbits(48), _now(), tuple(tasks))
        count = sql.select(sql.func.count()).select_from(CLASSES)
        with self._connected(writing=True) as db:
            _one_at_a_time(db)
            for found, most, whose in (
                (count.where(CLASSES.c.key_hash == room.key_hash), MOST_CLASSES_EACH, "browser"),
                (count, MOST_CLASSES, "server"),
            ):
                if db.execute(found).scalar_one() >= most:
                    raise Refusal(
                        f"This {whose} has {most:,} classes, which is the limit. Delete one first."
                    )
            while db.execute(CLASSES.select().where(_THE_CLASS), {"wanted": room.code}).first():
                room = replace(room, code=new_code())
            row = {name: value for name, value in asdict(room).items() if name != "seats"}
            db.execute(CLASSES.insert(), row | {"active": room.created})
        return room

    def load(self, code: str, known: Room | None = None) -> Room | None:
        """With `known`, only the seats that have changed since then are read."""
        if self._is_unmade():
            return None
        with self._connected() as db:
            row = db.execute(CLASSES.select().where(_THE_CLASS), {"wanted": code}).first()
            return _caught_up(db, row, known) if row else None

    def led_by(self, keys: Keys) -> list[Room]:
        """Newest first, and without their seats."""
        if self._is_unmade():
            return []
        theirs = CLASSES.select().where(CLASSES.c.key_hash.in_([hashed(key) for key in keys]))
        with self._connected() as db:
            return [_room(row, {}) for row in db.execute(theirs.order_by(CLASSES.c.created.desc()))]

    def versions(self, codes: Collection[str]) -> dict[str, int]:
        wanted = sql.select(CLASSES.c.code, CLASSES.c.version).where(CLASSES.c.code.in_(codes))
        with self._connected() as db:
            return {row.code: row.version for row in db.execute(wanted)}

    def change(self, known: Room, decide: Callable[[Room], Room]) -> Room:
        """Raising the version locks the class, so its changes happen one after another."""
        with self._connected(writing=True) as db:
            if not (row := db.execute(_LOCK, {"wanted": known.code, "active": _now()}).first()):
                raise Refusal(GONE)
            before = _caught_up(db, row, known)
            after = decide(before)
            for key_hash, seat in after.seats.items():
                if seat is not before.seats.get(key_hash):
                    db.execute(
                        self._upsert, vars(seat) | {"code": row.code, "version": row.version}
                    )
            if (after.stage, after.joining) != (before.stage, before.joining):
                changes = {"stage": asdict(after.stage), "joining": after.joining}
                db.execute(CLASSES.update().where(_THE_CLASS), changes | {"wanted": row.code})
        return after

    def delete(self, code: str) -> None:
        with self._connected(writing=True) as db:
            db.execute(CLASSES.delete().where(_THE_CLASS), {"wanted": code})
        self.scrub()

    def scrub(self) -> None:
        """Leave nothing that was deleted in SQLite's log."""
        if self._file:
            with self._writing, self._engine.connect() as db:
                db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _is_unmade(self) -> bool:
        return bool(self._file and not self._file.exists())

    @contextmanager
    def _connected(self, writing: bool = False) -> Iterator[Connection]:
        try:
            self._prepare()
            with self._writing if writing else nullcontext(), self._engine.begin() as db:
                yield db
        except (sql.exc.SQLAlchemyError, OSError) as error:
            # Only its kind: a driver's own message can quote a row.
            kind = type(getattr(error, "orig", error)).__name__
            _log.error("The database of classes failed: %s.", kind)
            raise Unavailable(
                f"The database of classes cannot be used ({kind}). Try again in a moment."
            ) from None

    def _prepare(self) -> None:
        """Make the tables or check their version, and erase idle classes: at first, then hourly."""
        with self._opening:
            if _now() < self._next_sweep:
                return
            if self._file and self._is_unmade():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.touch(0o600)
            with self._writing, self._engine.begin() as db:
                _one_at_a_time(db)
                _check_format(db)
                db.execute(CLASSES.delete().where(CLASSES.c.active < _now() - IDLE_DAYS * DAY))
            self.scrub()
            self._next_sweep = _now() + SWEEP_SECONDS


def _now() -> int:
    return int(time.time())


def _engine(url: sql.URL) -> sql.Engine:
    if url.get_backend_name() in ("postgresql", "postgres"):
        return sql.create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={"connect_timeout": CONNECT_SECONDS},
        )
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError
    engine = sql.create_engine(url, hide_parameters=True)

    @sql.event.listens_for(engine, "connect")
    def set_up(connection: Any, _record: object) -> None:
        for setting in ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {setting}")

    return engine


def _one_at_a_time(db: Connection) -> None:
    """Among all processes, until the transaction ends."""
    if db.engine.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.execute(sql.select(sql.func.pg_advisory_xact_lock(SETUP_LOCK)))


def _check_format(db: Connection) -> None:
    if not sql.inspect(db).has_table(FORMAT.name):
        _tables.create_all(db)
        db.execute(FORMAT.insert(), {"version": VERSION})
    elif (found := db.execute(FORMAT.select()).scalar_one()) > VERSION:
        raise Unavailable(
            f"The classes were stored by a newer Forest Lab (format {found}; this one reads "
            f"{VERSION}). They have been left as they are. Update the app to open them."
        )


def _caught_up(db: Connection, row: sql.Row, known: Room | None) -> Room:
    if known and known.seed != row.seed:  # its code has passed to another class
        known = None
    seats = dict(known.seats) if known else {}
    since = {"wanted": row.code, "known": known.version if known else -1}
    for new in db.execute(_NEWER_SEATS, since):
        seats[new.key_hash] = Seat(new.number, new.key_hash, new.name, new.work, new.removed)
    return _room(row, seats)


def _room(row: sql.Row, seats: dict[str, Seat]) -> Room:
    poll = row.stage["poll"]
    if poll:
        poll = Poll(**poll | {name: tuple(poll[name]) for name in ("options", "right")})
    stage = Stage(**row.stage | {"poll": poll})
    fixed = row.code, row.key_hash, row.seed, row.created, tuple(row.tasks)
    return Room(*fixed, row.joining, stage, row.version, seats)
