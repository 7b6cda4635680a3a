"""The store's tables, as the steps that lead from an empty file to today's version.

A released step is never changed. A new version is one more step, and `rows.refile` then works out again
whatever follows from the logs, so a step needs nothing but SQL.
"""

from sqlite3 import Connection

STEPS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, imported INTEGER NOT NULL,
        hands INTEGER NOT NULL DEFAULT 0, ns INTEGER NOT NULL DEFAULT 0, ew INTEGER NOT NULL DEFAULT 0,
        over INTEGER NOT NULL DEFAULT 0, turn INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX games_by_start ON games (started) WHERE hands OR ns OR ew;
    CREATE INDEX games_by_turn ON games (turn);
    CREATE TABLE seats (
        game INTEGER, seat TEXT, name TEXT NOT NULL, partner TEXT NOT NULL,
        games INTEGER, wins INTEGER, calls INTEGER, made INTEGER, euchred INTEGER, marches INTEGER,
        loners INTEGER, lone_marches INTEGER, reneges INTEGER,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE TABLE entries (game INTEGER, id INTEGER, data TEXT NOT NULL, PRIMARY KEY (game, id)) WITHOUT ROWID;
    CREATE TABLE landings (
        game INTEGER, id INTEGER, data TEXT NOT NULL, PRIMARY KEY (game, id)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        game INTEGER, hand INTEGER, trick INTEGER, seat TEXT, jpeg BLOB NOT NULL,
        PRIMARY KEY (game, hand, trick, seat)
    )
    """,
    # Version 1 gave an import with no date the clock's time. Unlike a file's, that is finer than 1 ms.
    """
    ALTER TABLE games ADD COLUMN uid TEXT;
    ALTER TABLE games ADD COLUMN dated INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE games ADD COLUMN details TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE games ADD COLUMN calls TEXT NOT NULL DEFAULT '';
    UPDATE games SET uid = lower(hex(randomblob(16))),
        dated = NOT imported OR abs(started * 1000 - round(started * 1000)) < 0.0005;
    CREATE UNIQUE INDEX games_by_uid ON games (uid);
    CREATE INDEX games_by_calls ON games (calls);
    CREATE TABLE players (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, name TEXT NOT NULL, folded TEXT NOT NULL,
        enrolled INTEGER NOT NULL DEFAULT 0, now INTEGER
    );
    CREATE INDEX players_by_name ON players (folded);
    DROP TABLE seats;
    CREATE TABLE seats (
        game INTEGER, lineup INTEGER, seat TEXT, player INTEGER NOT NULL, partner INTEGER NOT NULL,
        on_left INTEGER NOT NULL, on_right INTEGER NOT NULL,
        games INTEGER, wins INTEGER, calls INTEGER, made INTEGER, euchred INTEGER, marches INTEGER,
        loners INTEGER, lone_marches INTEGER, reneges INTEGER, hands INTEGER, defended INTEGER,
        euchres INTEGER, ordered INTEGER, ordered_made INTEGER, named INTEGER, named_made INTEGER,
        lone_euchred INTEGER,
        PRIMARY KEY (game, lineup, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player);
    CREATE TABLE evenings (
        id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, started REAL NOT NULL,
        changed REAL NOT NULL, over INTEGER NOT NULL, data TEXT NOT NULL
    );
    CREATE TABLE evening_games (
        evening INTEGER, key TEXT, game INTEGER NOT NULL, PRIMARY KEY (evening, key)
    ) WITHOUT ROWID
    """,
    # An evening's document in `evenings.data` is turned into entries by `old_evenings.upgrade`.
    """
    ALTER TABLE games ADD COLUMN kind TEXT NOT NULL DEFAULT 'four-handed';
    ALTER TABLE games ADD COLUMN outline TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE seats ADD COLUMN points INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN result INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN named REAL NOT NULL DEFAULT 0;
    ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX players_by_person ON players (now);
    UPDATE players SET named = 1 WHERE number IN (SELECT now FROM players);
    CREATE TABLE merges (
        one TEXT, other TEXT, at REAL, undone INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (one, other, at)
    ) WITHOUT ROWID;
    INSERT INTO merges SELECT past.id, today.id, 0, 0
        FROM players past JOIN players today ON past.now = today.number;
    ALTER TABLE evenings ADD COLUMN dated INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE evenings ADD COLUMN stale INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX stale_evenings ON evenings (id) WHERE stale;
    ALTER TABLE evening_games ADD COLUMN stands INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE evening_games ADD COLUMN overruled INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX evenings_by_game ON evening_games (game);
    CREATE TABLE evening_entries (
        evening INTEGER, id TEXT, data TEXT NOT NULL, PRIMARY KEY (evening, id)
    ) WITHOUT ROWID;
    CREATE INDEX evenings_by_entry ON evening_entries (id);
    CREATE TABLE evening_chairs (
        evening INTEGER, meeting INTEGER, player INTEGER, PRIMARY KEY (evening, meeting, player)
    ) WITHOUT ROWID;
    CREATE INDEX chairs_by_player ON evening_chairs (player);
    CREATE TABLE evening_seats (
        evening INTEGER, round INTEGER, player INTEGER, partner INTEGER NOT NULL, on_left INTEGER NOT NULL,
        on_right INTEGER NOT NULL, kind TEXT NOT NULL, at REAL NOT NULL, result INTEGER NOT NULL,
        points INTEGER NOT NULL, PRIMARY KEY (evening, round, player)
    ) WITHOUT ROWID;
    CREATE INDEX evening_seats_by_player ON evening_seats (player)
    """,
)
VERSION = len(STEPS)

BEGUN = "(games.hands OR games.ns OR games.ew)"
"""The games that are listed and counted: those with a call, a card or a point."""


def version(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: Connection, to: int | None = None) -> None:
    to = to or VERSION
    for step in STEPS[version(db) : to]:
        for statement in step.split(";"):
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {to}")


def layout(db: Connection) -> set[tuple[str, str, str]]:
    """Each table's columns, with their types."""
    return set(
        db.execute(
            "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
        )
    )
