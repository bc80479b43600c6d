-- The tables change in the same way as in SQLite. See sqlite/migrations for their descriptions.
--
-- A format 1 server might still be running. Its writes need the functions that are dropped here, and its reads of
-- games need a column that is renamed here. After this migration, it can only tell its clients to retry.

-- +goose Up
-- This advisory lock waits for the running commit, and blocks later commits.
SELECT pg_advisory_xact_lock(1414812783, 1);
LOCK TABLE requests, seekers, players, events, games;
DROP FUNCTION commit_writes, create_game, append_event;

ALTER TABLE games RENAME COLUMN due TO due_us;
ALTER TABLE events RENAME COLUMN at TO at_us;
ALTER TABLE events ADD COLUMN tag integer NOT NULL DEFAULT 0;
ALTER TABLE events ADD COLUMN charged_us bigint;

ALTER TABLE games ADD COLUMN parent text COLLATE "C";
CREATE INDEX games_active ON games (due_us) WHERE phase = 4;
CREATE INDEX games_closed ON games (due_us) WHERE phase = 5;

CREATE TABLE claims (
    kind  text COLLATE "C" NOT NULL,
    name  bytea NOT NULL,
    value text NOT NULL,
    game  bigint,
    PRIMARY KEY (kind, name)
);
CREATE INDEX claims_game ON claims (game) WHERE game IS NOT NULL;

INSERT INTO claims SELECT 'player', convert_to(id, 'UTF8'),
    json_build_object('name', name, 'created_us', created, 'token', encode(token_hash, 'hex')) FROM players;
INSERT INTO claims SELECT 'token', token_hash, id FROM players;
INSERT INTO claims SELECT 'request', requests.id || convert_to('/' || player, 'UTF8'), games.id, seq
    FROM requests JOIN games ON seq = game;
INSERT INTO claims VALUES ('installation', 'id', replace(gen_random_uuid()::text, '-', ''));
DROP TABLE players, requests, seekers, probe;

CREATE TABLE outages (
    from_us bigint NOT NULL,
    to_us   bigint PRIMARY KEY
);

CREATE TABLE pulse (at_us bigint NOT NULL);
INSERT INTO pulse SELECT coalesce(max(at_us), 0) FROM events;
