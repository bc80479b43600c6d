-- +goose Up
ALTER TABLE games RENAME COLUMN due TO due_us;
ALTER TABLE events RENAME COLUMN at TO at_us;
ALTER TABLE events ADD COLUMN tag INTEGER NOT NULL DEFAULT 0;
-- Format 1 kept no charge, so its events have none.
ALTER TABLE events ADD COLUMN charged_us INTEGER;

-- A row of games may also stand for a log that is no game's, in phase 4 (active) or
-- 5 (closed). The games that it makes have its id as their parent.
ALTER TABLE games ADD COLUMN parent TEXT;
CREATE INDEX games_active ON games (due_us) WHERE phase = 4;
CREATE INDEX games_closed ON games (due_us) WHERE phase = 5;

-- A claim that has a game is deleted with it.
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
INSERT INTO claims SELECT 'request', unhex(hex(requests.id) || hex('/' || player)), games.id, seq FROM requests JOIN games ON seq = game;
INSERT INTO claims VALUES ('installation', CAST('id' AS BLOB), lower(hex(randomblob(16))), NULL);
DROP TABLE players;
DROP TABLE requests;
DROP TABLE seekers;
DROP TABLE probe;

CREATE TABLE outages (
    from_us INTEGER NOT NULL,
    to_us   INTEGER PRIMARY KEY
) STRICT;

-- The one row is the time of the last commit. Format 1 kept none, so the last
-- event stands for it, and the time since then is charged to nobody.
CREATE TABLE pulse (at_us INTEGER NOT NULL) STRICT;
INSERT INTO pulse SELECT coalesce(max(at_us), 0) FROM events;
