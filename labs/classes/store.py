"""Classes in SQLite or PostgreSQL. docs/classes.md defines the format."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from msgspec import convert, to_builtins
from sqlalchemy import Connection
from sqlalchemy.dialects import postgresql, sqlite

from . import faults
from . import room as rules
from .room import MOST_CLASSES, MOST_CLASSES_EACH, Keys, Room, Seat, hashed, new_code, own_hash
from .schema import CLASSES, FORMAT, REVOKED, SEATS, bring_up_to_date
from .typed import Refusal, Unavailable

DAY = 24 * 3600
SWEEP_SECONDS = 3600
LONGEST_GAP = 7 * DAY  # that one reading of the clock can add to the store's calendar
CONNECT_SECONDS = 5
SETUP_LOCK = 0x466F72657374  # any number that all replicas share
GONE = "This class has been deleted, or has expired."
BAD_URL = "FOREST_LAB_DATABASE_URL must begin with postgresql:// or sqlite:/// and name a database."
NO_DRIVER = "PostgreSQL needs a driver: install forest-lab[postgresql]."
_ROOM_DETAILS = ("name", "due", "asks_id", "revoked", "plan")
_SEAT_DETAILS = ("student_id", "devices", "merged")

_log = logging.getLogger(__name__)
# PostgreSQL ends a frozen replica's transaction sooner than those who wait for it give up.
_PATIENCE = sql.select(
    sql.func.set_config("idle_in_transaction_session_timeout", "3s", True),
    sql.func.set_config("lock_timeout", "6s", True),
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
            raise Unavailable(BAD_URL) from None
        except ImportError:
            raise Unavailable(NO_DRIVER) from None
        local = self._engine.name == "sqlite"
        self._file = Path(self._engine.url.database or "") if local else None
        self.overwrites = local  # whether what is deleted leaves the disk at once
        # SQLite's own writers wait by sleeping, which makes some of a crowd wait for long.
        self._writing = threading.Lock() if local else nullcontext()
        self._opening, self._swept = threading.Lock(), -SWEEP_SECONDS
        self._lag = 0  # of the store's calendar behind the clock
        put = (sqlite if local else postgresql).insert(SEATS)
        self._upsert = put.on_conflict_do_update(SEATS.primary_key, set_=dict(put.excluded))

    def create(self, keys: Keys, **details: Any) -> Room:
        """Under the first key that leads something: a browser with a recovery link is its sender's."""
        leading = {each.key_hash for each in self.led_by(keys)}
        key_hash = next((each for each in map(hashed, keys) if each in leading), own_hash(keys))
        room = Room(new_code(), key_hash, secrets.randbits(48), _now(), **details)
        if self.is_revoked(keys):
            raise Refusal("This browser’s key has just been revoked. Try again.")
        count = sql.select(sql.func.count()).select_from(CLASSES)
        with self._connected(writing=True) as db:
            _one_at_a_time(db)
            for found, most, whose in (
                (count.where(CLASSES.c.key_hash == room.key_hash), MOST_CLASSES_EACH, "browser"),
                (count, MOST_CLASSES, "server"),
            ):
                if db.execute(found).scalar_one() >= most:
                    full = f"This {whose} has {most:,} classes and plans, the limit."
                    raise Refusal(f"{full} Delete one first.")
            while db.execute(CLASSES.select().where(_THE_CLASS), {"wanted": room.code}).first():
                room = replace(room, code=new_code())
            db.execute(CLASSES.insert(), _row(room) | {"active": _now() - self._lag})
        return room

    def load(self, code: str, known: Room | None = None) -> Room | None:
        """With `known`, only the seats that have changed since then are read."""
        if self._is_unmade():
            return None
        with self._connected() as db:
            row = db.execute(CLASSES.select().where(_THE_CLASS), {"wanted": code}).first()
            return _caught_up(db, row, known) if row else None

    def led_by(self, keys: Keys) -> list[Room]:
        """The last one changed comes first. They are without their seats."""
        if self._is_unmade():
            return []
        theirs = CLASSES.select().where(CLASSES.c.key_hash.in_([hashed(key) for key in keys]))
        order = CLASSES.c.active.desc(), CLASSES.c.created.desc()
        with self._connected() as db:
            return [_room(row, {}) for row in db.execute(theirs.order_by(*order))]

    def is_revoked(self, keys: Keys) -> bool:
        """Whether the browser's own key is."""
        if self._is_unmade() or not keys:
            return False
        with self._connected() as db:
            found = REVOKED.select().where(REVOKED.c.key_hash == own_hash(keys))
            return bool(db.execute(found).first())

    def revoke(self, old: Collection[str], keys: Keys) -> None:
        """What these keys led passes to the browser's own, and they can never lead again."""
        with self._connected(writing=True) as db:
            for key_hash in set(map(hashed, old)) - {own_hash(keys)}:
                theirs = CLASSES.update().where(CLASSES.c.key_hash == key_hash)
                passed = theirs.values(key_hash=own_hash(keys), version=CLASSES.c.version + 1)
                if db.execute(passed).rowcount:
                    db.execute(REVOKED.insert(), {"key_hash": key_hash})

    def versions(self, codes: Collection[str]) -> dict[str, int]:
        wanted = sql.select(CLASSES.c.code, CLASSES.c.version).where(CLASSES.c.code.in_(codes))
        with self._connected() as db:
            return {row.code: row.version for row in db.execute(wanted)}

    def change(self, known: Room, decide: Callable[[Room], Room]) -> Room:
        """Raising the version locks the class, so its changes happen one after another."""
        with self._connected(writing=True) as db:
            stamp = {"wanted": known.code, "active": _now() - self._lag}
            if not (row := db.execute(_LOCK, stamp).first()):
                raise Refusal(GONE)
            before = _caught_up(db, row, known)
            after = decide(before)
            for seat in after.seats.values():
                if seat is not before.seats.get(seat.id):
                    keyed = {"code": row.code, "key_hash": seat.id, "version": row.version}
                    details = {name: getattr(seat, name) for name in _SEAT_DETAILS}
                    db.execute(self._upsert, vars(seat) | keyed | {"details": details})
            if replace(after, seats={}) != replace(before, seats={}):
                db.execute(CLASSES.update().where(_THE_CLASS), _row(after) | {"wanted": row.code})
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
            with self._transaction() if writing else self._engine.begin() as db:
                yield db
        except (sql.exc.SQLAlchemyError, OSError) as error:
            words = f"The database of classes cannot be used. {faults.cause(error)}"
            _log.error(words)
            raise Unavailable(words) from None

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._writing, self._engine.begin() as db:
            if not self._file:
                db.execute(_PATIENCE)
            yield db

    def _prepare(self) -> None:
        """Make or migrate the tables, and erase idle classes: at first, and then hourly."""
        with self._opening:
            if abs((now := _now()) - self._swept) < SWEEP_SECONDS:
                return
            if self._file and self._is_unmade():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.touch(0o600)
            with self._transaction() as db:
                _one_at_a_time(db)
                bring_up_to_date(db, now)
                calendar = _sweep(db, now)
            self.scrub()
            self._swept, self._lag = now, now - calendar


def _sweep(db: Connection, now: int) -> int:
    """Classes age by the store's own calendar, which no wrong clock can move far. Gives its time."""
    last = db.execute(FORMAT.select()).one()
    calendar = min(now, last.calendar + min(max(now - last.reading, 0), LONGEST_GAP))
    db.execute(FORMAT.update().values(reading=now, calendar=calendar))
    is_plan = CLASSES.c.details["plan"]["title"].as_string().is_not(None)
    days = sql.case((is_plan, rules.PLAN_IDLE_DAYS), else_=rules.IDLE_DAYS)
    db.execute(CLASSES.delete().where(CLASSES.c.active + days * DAY < calendar - LONGEST_GAP))
    return calendar


def _now() -> int:
    return int(time.time())


def _engine(url: sql.URL) -> sql.Engine:
    if url.get_backend_name() in ("postgresql", "postgres"):
        url = url.set(drivername="postgresql+psycopg")
        limit = {"connect_timeout": CONNECT_SECONDS}
        return sql.create_engine(url, hide_parameters=True, pool_pre_ping=True, connect_args=limit)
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


def _caught_up(db: Connection, row: sql.Row, known: Room | None) -> Room:
    if known and known.seed != row.seed:  # its code has passed to another class
        known = None
    seats = dict(known.seats) if known else {}
    since = {"wanted": row.code, "known": known.version if known else -1}
    for new in db.execute(_NEWER_SEATS, since):
        seats[new.key_hash] = convert(_fields(SEATS, new) | {"id": new.key_hash}, Seat)
    return _room(row, seats)


def _room(row: sql.Row, seats: dict[str, Seat]) -> Room:
    return replace(convert(_fields(CLASSES, row), Room), seats=seats)


def _fields(table: sql.Table, row: sql.Row) -> dict[str, Any]:
    return dict(zip(map(str, table.c.keys()), row, strict=True)) | row.details


def _row(room: Room) -> dict[str, Any]:
    row = to_builtins(replace(room, seats={}))
    del row["seats"]
    return {"details": {name: row.pop(name) for name in _ROOM_DETAILS}} | row
