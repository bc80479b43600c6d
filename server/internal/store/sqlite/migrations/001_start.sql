-- This migration creates format 1. Times are microseconds since the Unix epoch.

-- +goose Up
CREATE TABLE players (
    token_hash BLOB PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    created    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- games has one row for each game, with the columns needed for lists and deadlines. The game itself is in events.
-- x and o are player IDs. Phases: 0 open, 1 reserved, 2 playing, 3 over.
-- due is when a server must next check an unfinished game, or when a finished game ended.
CREATE TABLE games (
    seq    INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    listed INTEGER NOT NULL,
    x      TEXT,
    o      TEXT,
    phase  INTEGER NOT NULL,
    due    INTEGER NOT NULL
) STRICT;
CREATE INDEX games_due ON games (due) WHERE phase < 3;
CREATE INDEX games_ended ON games (due) WHERE phase = 3;
CREATE INDEX games_open ON games (seq) WHERE listed AND phase = 0;
CREATE INDEX games_live ON games (seq) WHERE listed AND phase = 2;
CREATE INDEX games_x ON games (x) WHERE x IS NOT NULL;
CREATE INDEX games_o ON games (o) WHERE o IS NOT NULL;
CREATE INDEX games_x_unfinished ON games (x) WHERE x IS NOT NULL AND phase < 3;
CREATE INDEX games_o_unfinished ON games (o) WHERE o IS NOT NULL AND phase < 3;

-- events holds the log of each game. Its key uses the game's sequence number (games.seq) instead of its random ID,
-- so that the events of the games in progress are stored together in a few pages.
CREATE TABLE events (
    game     INTEGER NOT NULL,
    version  INTEGER NOT NULL,
    kind     INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    mark     INTEGER NOT NULL,
    cell_row INTEGER NOT NULL,
    cell_col INTEGER NOT NULL,
    detail   TEXT,
    PRIMARY KEY (game, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
    id     BLOB NOT NULL,
    player TEXT NOT NULL,
    game   INTEGER NOT NULL,
    PRIMARY KEY (id, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX requests_game ON requests (game);

CREATE TABLE seekers (
    request         BLOB NOT NULL,
    player          TEXT NOT NULL,
    size            INTEGER NOT NULL,
    win_length      INTEGER NOT NULL,
    move_timeout_ns INTEGER NOT NULL,
    since           INTEGER NOT NULL,
    lease           INTEGER NOT NULL,
    PRIMARY KEY (request, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE probe (writes INTEGER NOT NULL) STRICT;
INSERT INTO probe VALUES (0);
