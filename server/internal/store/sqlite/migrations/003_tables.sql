-- This makes the tables of format 3. Package migrate then fills them from those of format 2, in the
-- same transaction. Times are microseconds since 1970.

-- Renaming public_id also makes every read fail on a server of format 2 that shares the database.
ALTER TABLE games RENAME COLUMN id TO public_id;
ALTER TABLE games RENAME COLUMN parent TO tournament;
DROP INDEX games_active;
DROP INDEX games_closed;
ALTER TABLE pulse RENAME TO heartbeat;

-- There is one row. name_erasures counts the writes that have erased names, for the servers' caches.
CREATE TABLE installation (
    id            TEXT NOT NULL,
    name_erasures INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A deleted player has deleted_us, and no name or created_us. search_name is the name without its case,
-- accents and invisible characters. name_number goes up with each rename.
CREATE TABLE players (
    id          TEXT PRIMARY KEY,
    name        TEXT,
    search_name TEXT,
    name_number INTEGER NOT NULL,
    created_us  INTEGER,
    deleted_us  INTEGER
) STRICT, WITHOUT ROWID;
-- This has every column that a search needs, so that a search does not read the table.
CREATE INDEX players_newest ON players (created_us, id, search_name, name, deleted_us) WHERE deleted_us IS NULL;

-- These are the names under which players have played. An event holds only the number.
CREATE TABLE player_names (
    player TEXT NOT NULL,
    number INTEGER NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (player, number)
) STRICT, WITHOUT ROWID;

-- replacement is 0 for a player's current token, and counts up from 1 for unused replacements.
CREATE TABLE tokens (
    hash        BLOB PRIMARY KEY,
    player      TEXT NOT NULL,
    replacement INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_player ON tokens (player, replacement);

CREATE TABLE pending_erasures (player TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- game is the seq of a row of games. A canceled search has none, and is deleted at expires_us.
CREATE TABLE game_requests (
    player     TEXT NOT NULL,
    request_id BLOB NOT NULL,
    game       INTEGER,
    expires_us INTEGER,
    PRIMARY KEY (player, request_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX game_requests_game ON game_requests (game);
CREATE INDEX game_requests_expiry ON game_requests (expires_us) WHERE expires_us IS NOT NULL;

-- Statuses: 1 open, 2 running, 3 finished, 4 canceled. settings is JSON, without the openings.
CREATE TABLE tournaments (
    id                    TEXT NOT NULL UNIQUE,
    name                  TEXT NOT NULL,
    organizer             TEXT NOT NULL,
    organizer_name_number INTEGER NOT NULL,
    organizer_deleted     INTEGER NOT NULL DEFAULT false,
    listed                INTEGER NOT NULL,
    settings              TEXT NOT NULL,
    status                INTEGER NOT NULL DEFAULT 1,
    current_round         INTEGER NOT NULL DEFAULT 0,
    round_count           INTEGER NOT NULL DEFAULT 0,
    finished_games        INTEGER NOT NULL DEFAULT 0,
    game_count            INTEGER NOT NULL DEFAULT 0,
    quota_games           INTEGER NOT NULL DEFAULT 0,
    quota_computer_games  INTEGER NOT NULL DEFAULT 0,
    created_us            INTEGER NOT NULL,
    due_us                INTEGER NOT NULL DEFAULT 0,
    closed_us             INTEGER
) STRICT;
CREATE INDEX tournaments_listed ON tournaments (created_us, id) WHERE listed;
CREATE INDEX tournaments_organizer ON tournaments (organizer, created_us, id) WHERE NOT organizer_deleted;
CREATE INDEX tournaments_unfinished ON tournaments (organizer) WHERE status < 3;
CREATE INDEX tournaments_due ON tournaments (due_us) WHERE status < 3;
CREATE INDEX tournaments_closed ON tournaments (closed_us) WHERE closed_us IS NOT NULL;

-- Its rows can be large, so it has row ids.
CREATE TABLE tournament_events (
    tournament TEXT NOT NULL,
    version    INTEGER NOT NULL,
    tag        INTEGER NOT NULL,
    at_us      INTEGER NOT NULL,
    detail     TEXT NOT NULL,
    PRIMARY KEY (tournament, version)
) STRICT;

CREATE TABLE tournament_requests (
    player     TEXT NOT NULL,
    request_id BLOB NOT NULL,
    tournament TEXT NOT NULL UNIQUE,
    PRIMARY KEY (player, request_id)
) STRICT, WITHOUT ROWID;

-- place counts from 1.
CREATE TABLE roster (
    tournament TEXT NOT NULL,
    place      INTEGER NOT NULL,
    name       TEXT NOT NULL,
    PRIMARY KEY (tournament, place)
) STRICT, WITHOUT ROWID;

-- place is 0 without a roster. active says that the tournament is not over and they have not withdrawn.
CREATE TABLE entrants (
    tournament            TEXT NOT NULL,
    player                TEXT NOT NULL,
    place                 INTEGER NOT NULL,
    active                INTEGER NOT NULL,
    tournament_created_us INTEGER NOT NULL,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_player ON entrants (player, tournament_created_us, tournament);
CREATE INDEX entrants_active ON entrants (player) WHERE active;

-- game is the public_id of a row of games. Outcomes: 1 X won, 2 O won, 3 drawn, 4 canceled.
CREATE TABLE pending_results (
    tournament TEXT NOT NULL,
    game       TEXT NOT NULL,
    outcome    INTEGER NOT NULL,
    PRIMARY KEY (tournament, game)
) STRICT, WITHOUT ROWID;

-- These are presence and the matchmaking queue. A row counts only while a server holds its lease, unless that is 0.
CREATE TABLE ephemeral (
    kind  TEXT NOT NULL,
    name  BLOB NOT NULL,
    lease INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX ephemeral_leases ON ephemeral (lease);
