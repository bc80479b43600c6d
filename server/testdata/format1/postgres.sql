SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA tictactoe;
CREATE FUNCTION tictactoe.append_event(w jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    e jsonb := w->'event';
    l jsonb := w->'listing';
BEGIN
    INSERT INTO events
    SELECT game, version + 1, (e->0)::smallint, (e->1)::bigint, (e->2)::smallint, (e->3)::smallint, (e->4)::smallint, e->>5
    FROM events WHERE game = (SELECT seq FROM games WHERE id = w->>'game') AND version = (w->'version')::integer - 1
    ON CONFLICT DO NOTHING;
    IF FOUND AND l IS NOT NULL THEN
        UPDATE games SET x = l->>0, o = l->>1, phase = (l->2)::smallint, due = (l->3)::bigint WHERE id = w->>'game';
    END IF;
    RETURN FOUND;
END $$;
CREATE FUNCTION tictactoe.commit_writes(writes jsonb) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '3s'
    AS $$
DECLARE
    w jsonb;
    v jsonb;
    old bigint[];
    ok boolean;
    applied text := '';
    heads text := '';
BEGIN
    PERFORM pg_advisory_xact_lock(1414812783, 1);
    FOR w IN SELECT jsonb_array_elements(writes) LOOP
        v := w->'values';
        CASE w->>'op'
        WHEN 'append' THEN
            ok := append_event(w);
        WHEN 'create' THEN
            ok := create_game(w);
            w := w->'offer';
        WHEN 'player' THEN
            INSERT INTO players VALUES (decode(v->>0, 'base64'), v->>1, v->>2, (v->3)::bigint) ON CONFLICT DO NOTHING;
            ok := FOUND;
        WHEN 'postpone' THEN
            UPDATE games SET due = (v->2)::bigint WHERE id = v->>0 AND phase < 3
                AND NOT EXISTS (SELECT FROM events WHERE game = seq AND version > (v->1)::integer);
            ok := FOUND;
        WHEN 'seek' THEN
            INSERT INTO seekers
            SELECT decode(v->>0, 'base64'), v->>1, (v->2)::smallint, (v->3)::smallint, (v->4)::bigint, (v->5)::bigint, (v->6)::bigint
            WHERE NOT EXISTS (SELECT FROM requests WHERE id = decode(v->>0, 'base64') AND player = v->>1)
            ON CONFLICT (request, player) DO UPDATE SET (size, win_length, move_timeout_ns, since, lease) =
                (excluded.size, excluded.win_length, excluded.move_timeout_ns, excluded.since, excluded.lease);
            ok := FOUND;
        WHEN 'unseek' THEN
            DELETE FROM seekers WHERE request = decode(v->>0, 'base64') AND player = v->>1 OR lease < (v->2)::bigint;
            ok := true;
        WHEN 'purge' THEN
            old := ARRAY(SELECT seq FROM games WHERE phase = 3 AND due < (v->0)::bigint ORDER BY due LIMIT (v->1)::integer);
            DELETE FROM events WHERE game = ANY (old);
            DELETE FROM requests WHERE game = ANY (old);
            DELETE FROM games WHERE seq = ANY (old);
            ok := FOUND;
        WHEN 'probe' THEN
            UPDATE probe SET writes = probe.writes + 1;
            ok := true;
        END CASE;
        applied := applied || CASE WHEN ok THEN 'y' ELSE 'n' END;
        IF ok AND w ? 'version' THEN
            heads := heads || (w->>'game') || '=' || (w->>'version') || ' ';
        END IF;
        IF length(heads) > 7900 THEN -- a notification holds under 8,000 bytes
            PERFORM pg_notify('tictactoe', heads);
            heads := '';
        END IF;
    END LOOP;
    IF heads <> '' THEN
        PERFORM pg_notify('tictactoe', heads);
    END IF;
    RETURN applied;
END $$;
CREATE FUNCTION tictactoe.create_game(w jsonb) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
DECLARE
    e jsonb := w->'event';
    l jsonb := w->'listing';
    r jsonb;
    made bigint;
BEGIN
    FOR r IN SELECT jsonb_array_elements(w->'requests') LOOP
        PERFORM FROM requests WHERE id = decode(r->>'id', 'base64') AND player = r->>'player';
        IF FOUND THEN RETURN false; END IF;
        IF w ? 'paired' THEN
            PERFORM FROM seekers WHERE request = decode(r->>'id', 'base64') AND player = r->>'player';
            IF NOT FOUND THEN RETURN false; END IF;
        END IF;
    END LOOP;
    IF w ? 'offer' THEN
        IF NOT append_event(w->'offer') THEN RETURN false; END IF;
    END IF;
    INSERT INTO games (id, listed, x, o, phase, due)
    VALUES (w->>'game', w ? 'listed', l->>0, l->>1, (l->2)::smallint, (l->3)::bigint) RETURNING seq INTO made;
    INSERT INTO events
    VALUES (made, 1, (e->0)::smallint, (e->1)::bigint, (e->2)::smallint, (e->3)::smallint, (e->4)::smallint, e->>5);
    FOR r IN SELECT jsonb_array_elements(w->'requests') LOOP
        INSERT INTO requests VALUES (decode(r->>'id', 'base64'), r->>'player', made);
        DELETE FROM seekers WHERE request = decode(r->>'id', 'base64') AND player = r->>'player';
    END LOOP;
    RETURN true;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE tictactoe.events (
    game bigint NOT NULL,
    version integer NOT NULL,
    kind smallint NOT NULL,
    at bigint NOT NULL,
    mark smallint NOT NULL,
    cell_row smallint NOT NULL,
    cell_col smallint NOT NULL,
    detail text
);
CREATE TABLE tictactoe.games (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    listed boolean NOT NULL,
    x text COLLATE pg_catalog."C",
    o text COLLATE pg_catalog."C",
    phase smallint NOT NULL,
    due bigint NOT NULL
);
ALTER TABLE tictactoe.games ALTER COLUMN seq ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME tictactoe.games_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE tictactoe.goose_db_version (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE tictactoe.goose_db_version ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME tictactoe.goose_db_version_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE tictactoe.players (
    token_hash bytea NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    created bigint NOT NULL
);
CREATE TABLE tictactoe.probe (
    writes bigint NOT NULL
);
CREATE TABLE tictactoe.requests (
    id bytea NOT NULL,
    player text NOT NULL COLLATE pg_catalog."C",
    game bigint NOT NULL
);
CREATE TABLE tictactoe.seekers (
    request bytea NOT NULL,
    player text NOT NULL COLLATE pg_catalog."C",
    size smallint NOT NULL,
    win_length smallint NOT NULL,
    move_timeout_ns bigint NOT NULL,
    since bigint NOT NULL,
    lease bigint NOT NULL
);
INSERT INTO tictactoe.events VALUES (1, 1, 1, 1798192925577868, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"listed":true,"x":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (1, 2, 2, 1798192925580296, 2, 0, 0, '{"joiner":{"id":"yulrkyi7yczgf3la","name":"名前 \"O\""}}');
INSERT INTO tictactoe.events VALUES (1, 3, 3, 1798192925582285, 1, 0, 0, NULL);
INSERT INTO tictactoe.events VALUES (1, 4, 3, 1798192925583629, 2, 1, 0, NULL);
INSERT INTO tictactoe.events VALUES (1, 5, 3, 1798192925584882, 1, 0, 1, NULL);
INSERT INTO tictactoe.events VALUES (1, 6, 3, 1798192925586060, 2, 1, 1, NULL);
INSERT INTO tictactoe.events VALUES (1, 7, 3, 1798192925587256, 1, 0, 2, NULL);
INSERT INTO tictactoe.events VALUES (1, 8, 6, 1798192925589225, 1, 0, 0, '{"rematch":"a38n-8qz7-nzmt-9eb2"}');
INSERT INTO tictactoe.events VALUES (2, 1, 1, 1798192925589227, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"listed":true,"o":{"id":"rjqfutfun7rsccy2","name":"Crosses"},"invited":"yulrkyi7yczgf3la"}}');
INSERT INTO tictactoe.events VALUES (3, 1, 1, 1798192925590837, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"x":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (3, 2, 2, 1798192925592242, 2, 0, 0, '{"joiner":{"id":"yulrkyi7yczgf3la","name":"名前 \"O\""}}');
INSERT INTO tictactoe.events VALUES (3, 3, 3, 1798192925593753, 1, 0, 0, NULL);
INSERT INTO tictactoe.events VALUES (3, 4, 3, 1798192925594958, 2, 0, 1, NULL);
INSERT INTO tictactoe.events VALUES (3, 5, 3, 1798192925596110, 1, 0, 2, NULL);
INSERT INTO tictactoe.events VALUES (3, 6, 3, 1798192925597248, 2, 1, 1, NULL);
INSERT INTO tictactoe.events VALUES (3, 7, 3, 1798192925598319, 1, 1, 0, NULL);
INSERT INTO tictactoe.events VALUES (3, 8, 3, 1798192925599488, 2, 1, 2, NULL);
INSERT INTO tictactoe.events VALUES (3, 9, 3, 1798192925600702, 1, 2, 1, NULL);
INSERT INTO tictactoe.events VALUES (3, 10, 3, 1798192925601826, 2, 2, 0, NULL);
INSERT INTO tictactoe.events VALUES (3, 11, 3, 1798192925602957, 1, 2, 2, NULL);
INSERT INTO tictactoe.events VALUES (4, 1, 1, 1798192925604509, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"x":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (4, 2, 2, 1798192925606018, 2, 0, 0, '{"joiner":{"id":"yulrkyi7yczgf3la","name":"名前 \"O\""}}');
INSERT INTO tictactoe.events VALUES (4, 3, 3, 1798192925607286, 1, 1, 1, NULL);
INSERT INTO tictactoe.events VALUES (4, 4, 4, 1798192925608452, 2, 0, 0, NULL);
INSERT INTO tictactoe.events VALUES (5, 1, 1, 1798192925610043, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":1000000000},"x":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (5, 2, 2, 1798192925611415, 2, 0, 0, '{"joiner":{"id":"yulrkyi7yczgf3la","name":"名前 \"O\""}}');
INSERT INTO tictactoe.events VALUES (5, 3, 3, 1798192925612767, 1, 0, 0, NULL);
INSERT INTO tictactoe.events VALUES (5, 4, 3, 1798192925613854, 2, 0, 1, NULL);
INSERT INTO tictactoe.events VALUES (5, 5, 5, 1798192926649166, 0, 0, 0, NULL);
INSERT INTO tictactoe.events VALUES (6, 1, 1, 1798192925615126, 0, 0, 0, '{"setup":{"rules":{"size":15,"win_length":5,"move_timeout_ns":604800000000000},"x":{"id":"computer-easy","name":"easy computer","computer":1},"o":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (6, 2, 3, 1798192925615949, 1, 9, 8, NULL);
INSERT INTO tictactoe.events VALUES (7, 1, 1, 1798192925616520, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"listed":true,"x":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (8, 1, 1, 1798192927618998, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"x":{"id":"rjqfutfun7rsccy2","name":"Crosses"}}}');
INSERT INTO tictactoe.events VALUES (8, 2, 2, 1798192927624185, 2, 0, 0, '{"joiner":{"id":"yulrkyi7yczgf3la","name":"名前 \"O\""}}');
INSERT INTO tictactoe.events VALUES (8, 3, 3, 1798192927625988, 1, 0, 0, NULL);
INSERT INTO tictactoe.events VALUES (8, 4, 3, 1798192927627393, 2, 1, 0, NULL);
INSERT INTO tictactoe.events VALUES (8, 5, 3, 1798192927628702, 1, 0, 1, NULL);
INSERT INTO tictactoe.events VALUES (8, 6, 3, 1798192927630019, 2, 1, 1, NULL);
INSERT INTO tictactoe.games VALUES (1, '89yx-qry0-ywm8-m3p7', true, 'rjqfutfun7rsccy2', 'yulrkyi7yczgf3la', 3, 1798192925587256);
INSERT INTO tictactoe.games VALUES (2, 'a38n-8qz7-nzmt-9eb2', true, NULL, 'rjqfutfun7rsccy2', 1, 1798279325589227);
INSERT INTO tictactoe.games VALUES (3, 'xztv-y8mc-gpqh-ehrg', false, 'rjqfutfun7rsccy2', 'yulrkyi7yczgf3la', 3, 1798192925602957);
INSERT INTO tictactoe.games VALUES (4, 'y5vd-rh8h-c5rh-zmcz', false, 'rjqfutfun7rsccy2', 'yulrkyi7yczgf3la', 3, 1798192925608452);
INSERT INTO tictactoe.games VALUES (5, 'nv3s-9jsn-nc6j-3zxw', false, 'rjqfutfun7rsccy2', 'yulrkyi7yczgf3la', 3, 1798192926649166);
INSERT INTO tictactoe.games VALUES (6, 'g9ab-068b-re16-pzzv', false, NULL, 'rjqfutfun7rsccy2', 2, 1798797725615949);
INSERT INTO tictactoe.games VALUES (7, 'z64f-n1gf-s89m-3w9n', true, 'rjqfutfun7rsccy2', NULL, 0, 1798279325616520);
INSERT INTO tictactoe.games VALUES (8, 'nd13-f0d5-rs2m-x9pm', false, 'rjqfutfun7rsccy2', 'yulrkyi7yczgf3la', 2, 1798797727624185);
INSERT INTO tictactoe.goose_db_version VALUES (1, 0, true, '2026-12-25 10:02:11.483244');
INSERT INTO tictactoe.goose_db_version VALUES (2, 1, true, '2026-12-25 10:02:11.488418');
INSERT INTO tictactoe.players VALUES ('\xf2e58feb4a0e0ca89c2de7711830888d71d39a9a3f63678f9a018b22467c82e8', 'rjqfutfun7rsccy2', 'Crosses', 1798192925572662);
INSERT INTO tictactoe.players VALUES ('\xfeab5818c9d9dac23fa4550028723dd28f3ab36bcfdaf4fa481112eb17a25fc7', 'yulrkyi7yczgf3la', '名前 "O"', 1798192925575674);
INSERT INTO tictactoe.probe VALUES (0);
INSERT INTO tictactoe.requests VALUES ('\x6c697665', 'rjqfutfun7rsccy2', 8);
SELECT pg_catalog.setval('tictactoe.games_seq_seq', 8, true);
SELECT pg_catalog.setval('tictactoe.goose_db_version_id_seq', 2, true);
ALTER TABLE ONLY tictactoe.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (game, version);
ALTER TABLE ONLY tictactoe.games
    ADD CONSTRAINT games_id_key UNIQUE (id);
ALTER TABLE ONLY tictactoe.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY tictactoe.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tictactoe.players
    ADD CONSTRAINT players_id_key UNIQUE (id);
ALTER TABLE ONLY tictactoe.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (token_hash);
ALTER TABLE ONLY tictactoe.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (id, player);
ALTER TABLE ONLY tictactoe.seekers
    ADD CONSTRAINT seekers_pkey PRIMARY KEY (request, player);
CREATE INDEX games_due ON tictactoe.games USING btree (due) WHERE (phase < 3);
CREATE INDEX games_ended ON tictactoe.games USING btree (due) WHERE (phase = 3);
CREATE INDEX games_live ON tictactoe.games USING btree (seq) WHERE (listed AND (phase = 2));
CREATE INDEX games_o ON tictactoe.games USING btree (o, seq) WHERE (o IS NOT NULL);
CREATE INDEX games_o_unfinished ON tictactoe.games USING btree (o, seq) WHERE ((o IS NOT NULL) AND (phase < 3));
CREATE INDEX games_open ON tictactoe.games USING btree (seq) WHERE (listed AND (phase = 0));
CREATE INDEX games_x ON tictactoe.games USING btree (x, seq) WHERE (x IS NOT NULL);
CREATE INDEX games_x_unfinished ON tictactoe.games USING btree (x, seq) WHERE ((x IS NOT NULL) AND (phase < 3));
CREATE INDEX requests_game ON tictactoe.requests USING btree (game);
