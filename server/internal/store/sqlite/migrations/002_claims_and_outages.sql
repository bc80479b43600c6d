-- +goose Up
ALTER TABLE games RENAME COLUMN due TO due_us;
ALTER TABLE events RENAME COLUMN at TO at_us;
ALTER TABLE events ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;
-- charged_us is the time that an event charged to a player's clock. It is NULL in events of format 1.
ALTER TABLE events ADD COLUMN charged_us INTEGER;

-- In format 2, a row of games can also represent a tournament's log, in phase 4 (active) or 5 (closed).
-- The parent of a tournament's games is the tournament's ID.
ALTER TABLE games ADD COLUMN parent TEXT;
CREATE INDEX games_active ON games (due_us) WHERE phase = 4;
CREATE INDEX games_closed ON games (due_us) WHERE phase = 5;

-- claims is a key/value table. A row that refers to a game is deleted together with that game.
CREATE TABLE claims (
    kind  TEXT NOT NULL,
    name  BLOB NOT NULL,
    value TEXT NOT NULL,
    game  INTEGER,
    PRIMARY KEY (kind, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX claims_game ON claims (game) WHERE game IS NOT NULL;

INSERT INTO claims SELECT 'player', CAST(id AS BLOB),
    json_object('name', name, 'created_us', created, 'token', lower(hex(token_hash))), NULL FROM players;
INSERT INTO claims SELECT 'token', token_hash, id, NULL FROM players;
INSERT INTO claims SELECT 'request', unhex(hex(requests.id) || hex('/' || player)), games.id, seq
    FROM requests JOIN games ON seq = game;
INSERT INTO claims VALUES ('installation', CAST('id' AS BLOB), lower(hex(randomblob(16))), NULL);
DROP TABLE players;
DROP TABLE requests;
DROP TABLE seekers;
DROP TABLE probe;

-- outages lists the periods in which no server could commit. They do not count against any player's clock.
CREATE TABLE outages (
    from_us INTEGER NOT NULL,
    to_us   INTEGER PRIMARY KEY
) STRICT;

-- pulse has one row, with the time of the last commit. Format 1 did not store that time, so the time of the last
-- event is used instead. The period since that event is then not charged to any player's clock.
CREATE TABLE pulse (at_us INTEGER NOT NULL) STRICT;
INSERT INTO pulse SELECT coalesce(max(at_us), 0) FROM events;
