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
CREATE FUNCTION tictactoe.commit_0d1235b870bd(writes jsonb, format integer, tolerance_us bigint, precision_us bigint) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '3s'
    AS $_$
DECLARE
    w jsonb;
    part jsonb;
    e jsonb;
    ends jsonb;
    now_us bigint;
    pulse_us bigint;
    log bigint;
    holds boolean;
    applied boolean[] := '{}';
    hint text;
    hints text[] := '{}';
    notice text := '';
BEGIN
    PERFORM pg_advisory_xact_lock(1414812783, 1);
    IF (SELECT max(version_id) FROM goose_db_version) > format THEN
        RAISE 'the database is in a later format than %', format USING ERRCODE = 'TT001';
    END IF;
    now_us := extract(epoch FROM clock_timestamp()) * 1000000;
    SELECT at_us INTO pulse_us FROM pulse;
    IF abs(now_us - pulse_us) >= precision_us THEN
        DELETE FROM outages WHERE to_us >= now_us; -- The clock has been set back.
        INSERT INTO outages SELECT pulse_us, now_us WHERE now_us - pulse_us > tolerance_us;
        UPDATE pulse SET at_us = now_us;
    END IF;
    FOR w IN SELECT jsonb_array_elements(writes) LOOP
        holds := true;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'unclaimed'), 0) - 1 LOOP
            part := w->'unclaimed'->i;
            PERFORM FROM claims WHERE kind = part->>'kind' AND name = decode(part->>'name', 'base64');
            holds := holds AND NOT FOUND;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'claimed'), 0) - 1 LOOP
            part := w->'claimed'->i;
            PERFORM FROM claims WHERE kind = part->>'kind' AND name = decode(part->>'name', 'base64');
            holds := holds AND FOUND;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'unchanged'), 0) - 1 LOOP
            part := w->'unchanged'->i;
            PERFORM FROM claims WHERE kind = part->>'kind' AND name = decode(part->>'name', 'base64') AND value = part->>'value';
            holds := holds AND FOUND;
        END LOOP;
        ends := jsonb_path_query_array(w, '$.appends[*].after') || jsonb_path_query_array(w, '$.amendments[*].head');
        FOR i IN 0 .. jsonb_array_length(ends) - 1 LOOP
            part := ends->i;
            PERFORM FROM (
                SELECT version, tag FROM events WHERE game = (SELECT seq FROM games WHERE id = part->>'game')
                ORDER BY version DESC LIMIT 1
            ) AS head WHERE version = (part->'version')::integer AND tag = (part->'tag')::integer;
            holds := holds AND FOUND;
        END LOOP;
        applied := applied || holds;
        CONTINUE WHEN NOT holds;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'creations'), 0) - 1 LOOP
            part := w->'creations'->i;
            e := part->'event';
            INSERT INTO games (id, listed, x, o, phase, due_us, parent)
            VALUES (part->>'game', (part->'listed')::boolean, part->'listing'->>'x', part->'listing'->>'o',
                (part->'listing'->'phase')::smallint, (part->'listing'->'due_us')::bigint, part->>'parent')
            RETURNING seq, format('%s,1,%s,%s', id, x, o) INTO log, hint;
            hints := hints || hint;
            INSERT INTO events (game, version, tag, kind, at_us, mark, cell_row, cell_col, charged_us, detail)
            VALUES (log, 1, (e->'tag')::integer, (e->'kind')::smallint, (e->'at_us')::bigint, (e->'mark')::smallint,
                (e->'cell_row')::smallint, (e->'cell_col')::smallint, (e->'charged_us')::bigint, e->>'detail');
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'appends'), 0) - 1 LOOP
            part := w->'appends'->i;
            e := part->'event';
            INSERT INTO events (game, version, tag, kind, at_us, mark, cell_row, cell_col, charged_us, detail)
            SELECT seq, (part->'after'->'version')::integer + 1,
                (e->'tag')::integer, (e->'kind')::smallint, (e->'at_us')::bigint, (e->'mark')::smallint,
                (e->'cell_row')::smallint, (e->'cell_col')::smallint, (e->'charged_us')::bigint, e->>'detail'
            FROM games WHERE id = part->'after'->>'game'
            RETURNING game INTO log;
            IF part ? 'listing' THEN
                UPDATE games SET x = coalesce(part->'listing'->>'x', x), o = coalesce(part->'listing'->>'o', o),
                    phase = (part->'listing'->'phase')::smallint, due_us = (part->'listing'->'due_us')::bigint
                WHERE seq = log;
            END IF;
            FOR j IN 0 .. coalesce(jsonb_array_length(part->'corrections'), 0) - 1 LOOP
                e := part->'corrections'->j;
                UPDATE events SET detail = e->>'text' WHERE game = log AND version = (e->'version')::integer;
            END LOOP;
            hints := hints || (SELECT format('%s,%s,%s,%s', id, (part->'after'->'version')::integer + 1, x, o) FROM games WHERE seq = log);
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'amendments'), 0) - 1 LOOP
            part := w->'amendments'->i;
            SELECT seq INTO log FROM games WHERE id = part->'head'->>'game';
            FOR e IN SELECT jsonb_array_elements(part->'details') LOOP
                UPDATE events SET detail = e->>'text' WHERE game = log AND version = (e->'version')::integer;
            END LOOP;
            UPDATE events SET tag = (part->'tag')::integer WHERE game = log;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'claims'), 0) - 1 LOOP
            part := w->'claims'->i;
            INSERT INTO claims (kind, name, value, game)
            VALUES (part->>'kind', decode(part->>'name', 'base64'), part->>'value', (SELECT seq FROM games WHERE id = part->>'game'))
            ON CONFLICT (kind, name) DO UPDATE SET value = excluded.value, game = excluded.game;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'releases'), 0) - 1 LOOP
            part := w->'releases'->i;
            DELETE FROM claims WHERE kind = part->>'kind' AND name = decode(part->>'name', 'base64');
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'postponements'), 0) - 1 LOOP
            part := w->'postponements'->i;
            UPDATE games SET due_us = (part->'due_us')::bigint WHERE id = part->>'game' AND phase NOT IN (3, 5)
                AND NOT EXISTS (SELECT FROM events WHERE game = seq AND version > (part->'version')::integer);
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'deletions'), 0) - 1 LOOP
            DELETE FROM games WHERE id = w->'deletions'->>i RETURNING seq INTO log;
            DELETE FROM events WHERE game = log;
            DELETE FROM claims WHERE game = log;
        END LOOP;
    END LOOP;
    FOREACH hint IN ARRAY hints LOOP
        IF length(notice) + length(hint) > 7900 THEN -- A notification holds under 8,000 bytes.
            PERFORM pg_notify('tictactoe', notice);
            notice := '';
        END IF;
        notice := notice || hint || ' ';
    END LOOP;
    IF notice <> '' THEN
        PERFORM pg_notify('tictactoe', notice);
    END IF;
    RETURN to_jsonb(applied);
END $_$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE tictactoe.claims (
    kind text NOT NULL COLLATE pg_catalog."C",
    name bytea NOT NULL,
    value text NOT NULL,
    game bigint
);
CREATE TABLE tictactoe.events (
    game bigint NOT NULL,
    version integer NOT NULL,
    kind smallint NOT NULL,
    at_us bigint NOT NULL,
    mark smallint NOT NULL,
    cell_row smallint NOT NULL,
    cell_col smallint NOT NULL,
    detail text,
    tag integer DEFAULT 0 NOT NULL,
    charged_us bigint
);
CREATE TABLE tictactoe.games (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    listed boolean NOT NULL,
    x text COLLATE pg_catalog."C",
    o text COLLATE pg_catalog."C",
    phase smallint NOT NULL,
    due_us bigint NOT NULL,
    parent text COLLATE pg_catalog."C"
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
CREATE TABLE tictactoe.outages (
    from_us bigint NOT NULL,
    to_us bigint NOT NULL
);
CREATE TABLE tictactoe.pulse (
    at_us bigint NOT NULL
);
INSERT INTO tictactoe.claims VALUES ('deleted player', '\x61616a7a676f33716279656d746c7232', '1798290033485694', NULL);
INSERT INTO tictactoe.claims VALUES ('deleted player', '\x727a7a6c7768767176656c6336636669', '1798290032973551', NULL);
INSERT INTO tictactoe.claims VALUES ('installation', '\x6964', '51c7a6204493babff222f889ffa84593', NULL);
INSERT INTO tictactoe.claims VALUES ('player', '\x3432747973776365326167356f74686b', '{"name":"di","created_us":1798290032452481,"token":"011d65ba8e83cace4b4396141ac2d13f71d92a1bcacb57f14b45da23ab05dc23"}', NULL);
INSERT INTO tictactoe.claims VALUES ('player', '\x6778736e6e736765617a71743471646b', '{"name":"second","created_us":1798290029949704,"token":"2e4834c3ac747fbb441b8818b8cdbbc3b50a3d13fa6c38a0500a121682d1fd3f"}', NULL);
INSERT INTO tictactoe.claims VALUES ('player', '\x6877337474676b71727035366568326a', '{"name":"ada","created_us":1798290029956146,"token":"b4e046d73c4f632f2f4ce9b5e3dba71c288001c5cbddc7aebb46e4f509f1827e"}', NULL);
INSERT INTO tictactoe.claims VALUES ('player', '\x6a6b6177717369763666327434766233', '{"name":"bo","created_us":1798290029965466,"token":"c0bf5377f45b568de4622a64209c5bbd4ea1362195eca9b9ca0197252ad34a35"}', NULL);
INSERT INTO tictactoe.claims VALUES ('player', '\x72777a3278646f616a74623565633434', '{"name":"first","created_us":1798290029947131,"token":"edd88dc08a236c845e1978156cd55377d9ac3f66952e02d13bccb585cafa50a0"}', NULL);
INSERT INTO tictactoe.claims VALUES ('player', '\x786234786d786d6b71726a74706b6b77', '{"name":"cy","created_us":1798290032449496,"token":"d2ec801270545e2880c65cabdb2fd680c5c8a6768a93d469dc2de783292b36ef"}', NULL);
INSERT INTO tictactoe.claims VALUES ('request', '\x666169722f6877337474676b71727035366568326a', 'akgv-fw2x-xxaf-2jsd', 5);
INSERT INTO tictactoe.claims VALUES ('request', '\x6c6976652f6877337474676b71727035366568326a', 'admj-9kgn-92w2-6tzx', 1);
INSERT INTO tictactoe.claims VALUES ('token', '\x011d65ba8e83cace4b4396141ac2d13f71d92a1bcacb57f14b45da23ab05dc23', '42tyswce2ag5othk', NULL);
INSERT INTO tictactoe.claims VALUES ('token', '\x2e4834c3ac747fbb441b8818b8cdbbc3b50a3d13fa6c38a0500a121682d1fd3f', 'gxsnnsgeazqt4qdk', NULL);
INSERT INTO tictactoe.claims VALUES ('token', '\xb4e046d73c4f632f2f4ce9b5e3dba71c288001c5cbddc7aebb46e4f509f1827e', 'hw3ttgkqrp56eh2j', NULL);
INSERT INTO tictactoe.claims VALUES ('token', '\xc0bf5377f45b568de4622a64209c5bbd4ea1362195eca9b9ca0197252ad34a35', 'jkawqsiv6f2t4vb3', NULL);
INSERT INTO tictactoe.claims VALUES ('token', '\xd2ec801270545e2880c65cabdb2fd680c5c8a6768a93d469dc2de783292b36ef', 'xb4xmxmkqrjtpkkw', NULL);
INSERT INTO tictactoe.claims VALUES ('token', '\xedd88dc08a236c845e1978156cd55377d9ac3f66952e02d13bccb585cafa50a0', 'rwz2xdoajtb5ec44', NULL);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x3432747973776365326167356f74686b2f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x6877337474676b71727035366568326a2f37666639396337366639363365356435626b6a6b2d647a73612d70326a682d35707736', 'bkjk-dzsa-p2jh-5pw6', 22);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x6877337474676b71727035366568326a2f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x6a6b61777173697636663274347662332f37666639396337366639363365356435626b6a6b2d647a73612d70326a682d35707736', 'bkjk-dzsa-p2jh-5pw6', 22);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x6a6b61777173697636663274347662332f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x6a6b61777173697636663274347662332f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament entry', '\x786234786d786d6b71726a74706b6b772f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x2f37666639396337366639363763666633643776302d706230792d7834396b2d71683265', 'd7v0-pb0y-x49k-qh2e', 15);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x2f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x3432747973776365326167356f74686b2f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6877337474676b71727035366568326a2f37666639396337366639363365356435626b6a6b2d647a73612d70326a682d35707736', 'bkjk-dzsa-p2jh-5pw6', 22);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6877337474676b71727035366568326a2f376666393963373666393636346437316761376b2d7a7961792d637a64642d65707764', 'ga7k-zyay-czdd-epwd', 18);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6877337474676b71727035366568326a2f37666639396337366639363763666633643776302d706230792d7834396b2d71683265', 'd7v0-pb0y-x49k-qh2e', 15);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6877337474676b71727035366568326a2f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6877337474676b71727035366568326a2f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6a6b61777173697636663274347662332f37666639396337366639363365356435626b6a6b2d647a73612d70326a682d35707736', 'bkjk-dzsa-p2jh-5pw6', 22);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6a6b61777173697636663274347662332f376666393963373666393636346437316761376b2d7a7961792d637a64642d65707764', 'ga7k-zyay-czdd-epwd', 18);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6a6b61777173697636663274347662332f37666639396337366639363763666633643776302d706230792d7834396b2d71683265', 'd7v0-pb0y-x49k-qh2e', 15);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6a6b61777173697636663274347662332f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x6a6b61777173697636663274347662332f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x786234786d786d6b71726a74706b6b772f376666393963373666393636346437316761376b2d7a7961792d637a64642d65707764', 'ga7k-zyay-czdd-epwd', 18);
INSERT INTO tictactoe.claims VALUES ('tournament list', '\x786234786d786d6b71726a74706b6b772f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x3432747973776365326167356f74686b2f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6877337474676b71727035366568326a2f37666639396337366639363365356435626b6a6b2d647a73612d70326a682d35707736', 'bkjk-dzsa-p2jh-5pw6', 22);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6877337474676b71727035366568326a2f376666393963373666393636346437316761376b2d7a7961792d637a64642d65707764', 'ga7k-zyay-czdd-epwd', 18);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6877337474676b71727035366568326a2f37666639396337366639363763666633643776302d706230792d7834396b2d71683265', 'd7v0-pb0y-x49k-qh2e', 15);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6877337474676b71727035366568326a2f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6877337474676b71727035366568326a2f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6a6b61777173697636663274347662332f37666639396337366639363365356435626b6a6b2d647a73612d70326a682d35707736', 'bkjk-dzsa-p2jh-5pw6', 22);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6a6b61777173697636663274347662332f376666393963373666393636346437316761376b2d7a7961792d637a64642d65707764', 'ga7k-zyay-czdd-epwd', 18);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6a6b61777173697636663274347662332f37666639396337366639363763666633643776302d706230792d7834396b2d71683265', 'd7v0-pb0y-x49k-qh2e', 15);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6a6b61777173697636663274347662332f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x6a6b61777173697636663274347662332f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x786234786d786d6b71726a74706b6b772f376666393963373666393636346437316761376b2d7a7961792d637a64642d65707764', 'ga7k-zyay-czdd-epwd', 18);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x786234786d786d6b71726a74706b6b772f37666639396337366639363933376164376767662d773774302d343761352d6a333663', '7ggf-w7t0-47a5-j36c', 12);
INSERT INTO tictactoe.claims VALUES ('tournament mention', '\x786234786d786d6b71726a74706b6b772f37666639396337366639363938343864686832712d747478702d723177722d32736431', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.claims VALUES ('tournament quota', '\x6877337474676b71727035366568326a', '{"7ggf-w7t0-47a5-j36c":{"games":6,"computer_games":0},"bkjk-dzsa-p2jh-5pw6":{"games":2,"computer_games":0},"hh2q-ttxp-r1wr-2sd1":{"games":24,"computer_games":12}}', NULL);
INSERT INTO tictactoe.claims VALUES ('tournament request', '\x6f70656e2f6877337474676b71727035366568326a', 'hh2q-ttxp-r1wr-2sd1', 11);
INSERT INTO tictactoe.events VALUES (1, 1, 1, 1798290029973358, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000,"clock":{"initial_ns":600000000000,"increment_ns":5000000000}},"listed":true,"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 1765188472, 0);
INSERT INTO tictactoe.events VALUES (1, 2, 2, 1798290029978074, 2, 0, 0, '{"joiner":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}', 267686221, 0);
INSERT INTO tictactoe.events VALUES (1, 3, 3, 1798290029981096, 1, 0, 0, NULL, 112182098, 3019);
INSERT INTO tictactoe.events VALUES (1, 4, 3, 1798290029989569, 2, 1, 0, NULL, 397615197, 8471);
INSERT INTO tictactoe.events VALUES (1, 5, 3, 1798290029992228, 1, 0, 1, NULL, 1955020817, 2657);
INSERT INTO tictactoe.events VALUES (1, 6, 3, 1798290029995059, 2, 1, 1, NULL, 29919141, 2828);
INSERT INTO tictactoe.events VALUES (2, 1, 1, 1798290030001570, 0, 0, 0, '{"setup":{"rules":{"size":7,"win_length":4,"variant":1,"move_timeout_ns":604800000000000,"clock":{"initial_ns":60000000000,"increment_ns":2000000000}},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"opening":[{"Row":3,"Col":3},{"Row":2,"Col":4}]}}', 1926293752, 0);
INSERT INTO tictactoe.events VALUES (2, 2, 2, 1798290030003074, 2, 0, 0, '{"joiner":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}', 811874226, 0);
INSERT INTO tictactoe.events VALUES (2, 3, 3, 1798290030034919, 1, 0, 0, NULL, 1249691344, 31842);
INSERT INTO tictactoe.events VALUES (2, 4, 3, 1798290030066761, 2, 0, 1, '{"offers_draw":true}', 755409950, 31821);
INSERT INTO tictactoe.events VALUES (2, 5, 3, 1798290030098975, 1, 1, 0, NULL, 1067612049, 32211);
INSERT INTO tictactoe.events VALUES (2, 6, 3, 1798290030131727, 2, 1, 4, NULL, 295734767, 32749);
INSERT INTO tictactoe.events VALUES (2, 7, 3, 1798290030165295, 1, 2, 0, '{"offers_draw":true}', 820170726, 33564);
INSERT INTO tictactoe.events VALUES (2, 8, 7, 1798290030169501, 2, 0, 0, '{"result":{"outcome":3,"reason":5}}', 269430521, 4204);
INSERT INTO tictactoe.events VALUES (2, 9, 6, 1798290030173951, 1, 0, 0, '{"rematch":"zcp1-ck0t-aet4-hv44"}', 1444604603, 0);
INSERT INTO tictactoe.events VALUES (3, 1, 1, 1798290030173961, 0, 0, 0, '{"setup":{"rules":{"size":7,"win_length":4,"variant":1,"move_timeout_ns":604800000000000,"clock":{"initial_ns":60000000000,"increment_ns":2000000000}},"o":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"invited":"jkawqsiv6f2t4vb3","previous":"bqnv-5h8z-ah8g-mqmz","opening":[{"Row":3,"Col":3},{"Row":2,"Col":4}]}}', 209985971, 0);
INSERT INTO tictactoe.events VALUES (4, 1, 1, 1798290030176543, 0, 0, 0, '{"setup":{"rules":{"size":9,"win_length":5,"variant":2,"move_timeout_ns":604800000000000,"strict":true},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 1035317532, 0);
INSERT INTO tictactoe.events VALUES (4, 2, 2, 1798290030184052, 2, 0, 0, '{"joiner":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}', 2093115637, 0);
INSERT INTO tictactoe.events VALUES (4, 3, 3, 1798290030187671, 1, 4, 2, NULL, 695061929, 3617);
INSERT INTO tictactoe.events VALUES (4, 4, 3, 1798290030193599, 2, 0, 0, NULL, 251960751, 5925);
INSERT INTO tictactoe.events VALUES (4, 5, 3, 1798290030197532, 1, 4, 3, NULL, 1713554980, 3931);
INSERT INTO tictactoe.events VALUES (4, 6, 3, 1798290030201523, 2, 0, 2, NULL, 730722293, 3989);
INSERT INTO tictactoe.events VALUES (4, 7, 3, 1798290030205728, 1, 2, 4, NULL, 357423602, 4203);
INSERT INTO tictactoe.events VALUES (4, 8, 3, 1798290030207993, 2, 0, 4, NULL, 1716777499, 2263);
INSERT INTO tictactoe.events VALUES (4, 9, 3, 1798290030213530, 1, 3, 4, NULL, 1233127293, 5535);
INSERT INTO tictactoe.events VALUES (4, 10, 3, 1798290030218697, 2, 0, 6, NULL, 1683288580, 5164);
INSERT INTO tictactoe.events VALUES (4, 11, 8, 1798290030224667, 1, 0, 0, '{"result":{"outcome":2,"reason":6},"illegal":{"Row":4,"Col":4}}', 1715035101, 0);
INSERT INTO tictactoe.events VALUES (5, 1, 1, 1798290030234237, 0, 0, 0, '{"setup":{"rules":{"size":9,"win_length":5,"move_timeout_ns":604800000000000,"fair_opening":true},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"opening":[{"Row":6,"Col":1},{"Row":4,"Col":4},{"Row":1,"Col":7}]}}', 836265557, 0);
INSERT INTO tictactoe.events VALUES (5, 2, 2, 1798290030236019, 2, 0, 0, '{"joiner":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}', 1734326989, 0);
INSERT INTO tictactoe.events VALUES (5, 3, 4, 1798290030248654, 1, 0, 0, '{"result":{"outcome":2,"reason":3}}', 1949300839, 0);
INSERT INTO tictactoe.events VALUES (5, 4, 6, 1798290030254143, 2, 0, 0, '{"rematch":"6ttz-kn54-ptwv-pgab"}', 1430579465, 0);
INSERT INTO tictactoe.events VALUES (6, 1, 1, 1798290030254157, 0, 0, 0, '{"setup":{"rules":{"size":9,"win_length":5,"move_timeout_ns":604800000000000,"fair_opening":true},"x":{"id":"jkawqsiv6f2t4vb3","name":"bo"},"invited":"hw3ttgkqrp56eh2j","previous":"akgv-fw2x-xxaf-2jsd","opening":[{"Row":6,"Col":1},{"Row":4,"Col":4},{"Row":1,"Col":7}],"opening_repeated":true}}', 1391174027, 0);
INSERT INTO tictactoe.events VALUES (6, 2, 2, 1798290030258077, 2, 0, 0, '{"joiner":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}', 666378646, 0);
INSERT INTO tictactoe.events VALUES (6, 3, 4, 1798290030261497, 1, 0, 0, '{"result":{"outcome":2,"reason":3}}', 1506213026, 0);
INSERT INTO tictactoe.events VALUES (7, 1, 1, 1798290030265708, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"x":{"id":"computer-expert","name":"expert computer","computer":4},"o":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 552282023, 0);
INSERT INTO tictactoe.events VALUES (7, 2, 3, 1798290030298748, 1, 2, 2, NULL, 1591701206, 33023);
INSERT INTO tictactoe.events VALUES (7, 3, 4, 1798290030777645, 2, 0, 0, '{"result":{"outcome":1,"reason":3}}', 219167816, 0);
INSERT INTO tictactoe.events VALUES (8, 1, 1, 1798290030781295, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000,"clock":{"initial_ns":1000000000}},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 167664553, 0);
INSERT INTO tictactoe.events VALUES (8, 2, 2, 1798290030784446, 2, 0, 0, '{"joiner":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}', 1152179435, 0);
INSERT INTO tictactoe.events VALUES (8, 3, 3, 1798290030789348, 1, 1, 1, NULL, 1091361542, 4899);
INSERT INTO tictactoe.events VALUES (8, 4, 3, 1798290030793635, 2, 0, 0, NULL, 737490772, 4284);
INSERT INTO tictactoe.events VALUES (8, 5, 5, 1798290031947422, 0, 0, 0, '{"result":{"outcome":2,"reason":4}}', 503008616, 1000000);
INSERT INTO tictactoe.events VALUES (9, 1, 1, 1798290032402621, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 1115820443, 0);
INSERT INTO tictactoe.events VALUES (9, 2, 2, 1798290032405880, 2, 0, 0, '{"joiner":{"id":"rzzlwhvqvelc6cfi","name":""}}', 1115820443, 0);
INSERT INTO tictactoe.events VALUES (9, 3, 3, 1798290032409550, 1, 1, 1, NULL, 1115820443, 3668);
INSERT INTO tictactoe.events VALUES (9, 4, 3, 1798290032412080, 2, 0, 0, NULL, 1115820443, 2527);
INSERT INTO tictactoe.events VALUES (9, 5, 4, 1798290033449179, 2, 0, 0, '{"result":{"outcome":1,"reason":3}}', 1115820443, 0);
INSERT INTO tictactoe.events VALUES (10, 1, 1, 1798290032422040, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 427841510, 0);
INSERT INTO tictactoe.events VALUES (10, 2, 2, 1798290032425745, 2, 0, 0, '{"joiner":{"id":"aajzgo3qbyemtlr2","name":""}}', 427841510, 0);
INSERT INTO tictactoe.events VALUES (10, 3, 3, 1798290032429496, 1, 0, 0, NULL, 427841510, 3748);
INSERT INTO tictactoe.events VALUES (10, 4, 3, 1798290032432164, 2, 1, 0, NULL, 427841510, 2665);
INSERT INTO tictactoe.events VALUES (10, 5, 3, 1798290032437525, 1, 0, 1, NULL, 427841510, 5358);
INSERT INTO tictactoe.events VALUES (10, 6, 3, 1798290032441539, 2, 1, 1, NULL, 427841510, 4012);
INSERT INTO tictactoe.events VALUES (10, 7, 3, 1798290032445523, 1, 0, 2, '{"result":{"outcome":1,"reason":1}}', 427841510, 3981);
INSERT INTO tictactoe.events VALUES (11, 1, 0, 1798290032458726, 0, 0, 0, '{"created":{"name":"open","organizer":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"settings":{"rules":{"size":3,"win_length":3,"move_timeout_ns":60000000000},"format":1,"games_per_pairing":4,"concurrency":1,"openings":[[{"Row":1,"Col":1}],[{"Row":0,"Col":0},{"Row":1,"Col":1}]],"computers":[4],"listed":true},"roster":[{"name":"Ann","code":"hx0n-9zy3-a0fv-8cpb"},{"name":"Ben","code":"nn0c-1tnx-627q-tphz"},{"name":"Cat","code":"d1cr-1dav-anp6-4pdn"}],"created":"2026-12-26T13:00:32.45861Z"}}', 305017634, 0);
INSERT INTO tictactoe.events VALUES (11, 2, 0, 1798290032463627, 0, 0, 0, '{"joined":{"player":{"id":"jkawqsiv6f2t4vb3","name":""},"place":1}}', 1389287790, 0);
INSERT INTO tictactoe.events VALUES (11, 3, 0, 1798290032470122, 0, 0, 0, '{"joined":{"player":{"id":"xb4xmxmkqrjtpkkw","name":""},"place":3}}', 935091199, 0);
INSERT INTO tictactoe.events VALUES (11, 4, 0, 1798290032473348, 0, 0, 0, '{"left":{"player":"xb4xmxmkqrjtpkkw","removed":true,"new_code":"m741-5wep-j7vg-948q"}}', 1087444788, 0);
INSERT INTO tictactoe.events VALUES (12, 1, 0, 1798290032478329, 0, 0, 0, '{"created":{"name":"between rounds","organizer":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"settings":{"rules":{"size":9,"win_length":5,"variant":2,"move_timeout_ns":600000000000,"fair_opening":true},"format":2,"games_per_pairing":1,"rounds":3,"concurrency":1,"openings":[[{"Row":1,"Col":2},{"Row":4,"Col":4},{"Row":7,"Col":7}]],"manual_rounds":true},"created":"2026-12-26T13:00:32.47829Z"}}', 1703465622, 0);
INSERT INTO tictactoe.events VALUES (12, 2, 0, 1798290032482002, 0, 0, 0, '{"joined":{"player":{"id":"xb4xmxmkqrjtpkkw","name":"cy"}}}', 366496029, 0);
INSERT INTO tictactoe.events VALUES (12, 3, 0, 1798290032485933, 0, 0, 0, '{"joined":{"player":{"id":"42tyswce2ag5othk","name":"di"}}}', 1973550718, 0);
INSERT INTO tictactoe.events VALUES (12, 4, 0, 1798290032489914, 0, 0, 0, '{"joined":{"player":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 1534492414, 0);
INSERT INTO tictactoe.events VALUES (12, 5, 0, 1798290032493416, 0, 0, 0, '{"joined":{"player":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}}', 189168688, 0);
INSERT INTO tictactoe.events VALUES (12, 6, 0, 1798290032497955, 0, 0, 0, '{"round_opened":{"number":1,"pairs":[[0,1],[2,3]]}}', 1431268052, 0);
INSERT INTO tictactoe.events VALUES (12, 7, 0, 1798290032501190, 0, 0, 0, '{"games_started":[{"id":"sy8x-xhwa-qxr9-fkym","pairing":0},{"id":"v1p1-ahfy-8ad0-rb70","pairing":1}]}', 837241861, 0);
INSERT INTO tictactoe.events VALUES (12, 8, 0, 1798290032561329, 0, 0, 0, '{"games_ended":[{"game":"sy8x-xhwa-qxr9-fkym","outcome":2}]}', 146409328, 0);
INSERT INTO tictactoe.events VALUES (12, 9, 0, 1798290032565335, 0, 0, 0, '{"games_ended":[{"game":"v1p1-ahfy-8ad0-rb70","outcome":2}]}', 2057881573, 0);
INSERT INTO tictactoe.events VALUES (13, 1, 1, 1798290032501213, 0, 0, 0, '{"setup":{"rules":{"size":9,"win_length":5,"variant":2,"move_timeout_ns":600000000000,"fair_opening":true},"x":{"id":"xb4xmxmkqrjtpkkw","name":"cy"},"o":{"id":"42tyswce2ag5othk","name":"di"},"opening":[{"Row":1,"Col":2},{"Row":4,"Col":4},{"Row":7,"Col":7}],"tournament":"7ggf-w7t0-47a5-j36c"}}', 1983323319, 0);
INSERT INTO tictactoe.events VALUES (13, 2, 4, 1798290032557588, 1, 0, 0, '{"result":{"outcome":2,"reason":3}}', 2084850637, 0);
INSERT INTO tictactoe.events VALUES (14, 1, 1, 1798290032501289, 0, 0, 0, '{"setup":{"rules":{"size":9,"win_length":5,"variant":2,"move_timeout_ns":600000000000,"fair_opening":true},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"o":{"id":"jkawqsiv6f2t4vb3","name":"bo"},"opening":[{"Row":1,"Col":2},{"Row":4,"Col":4},{"Row":7,"Col":7}],"tournament":"7ggf-w7t0-47a5-j36c"}}', 1500178664, 0);
INSERT INTO tictactoe.events VALUES (14, 2, 4, 1798290032561501, 1, 0, 0, '{"result":{"outcome":2,"reason":3}}', 1994449740, 0);
INSERT INTO tictactoe.events VALUES (15, 1, 0, 1798290032570397, 0, 0, 0, '{"created":{"name":"finished","organizer":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"settings":{"rules":{"size":3,"win_length":3,"move_timeout_ns":60000000000},"format":2,"games_per_pairing":2,"rounds":1,"concurrency":2,"listed":true},"created":"2026-12-26T13:00:32.57038Z"}}', 1237935136, 0);
INSERT INTO tictactoe.events VALUES (15, 2, 0, 1798290032577349, 0, 0, 0, '{"joined":{"player":{"id":"rzzlwhvqvelc6cfi","name":""}}}', 1259546808, 0);
INSERT INTO tictactoe.events VALUES (15, 3, 0, 1798290032581915, 0, 0, 0, '{"joined":{"player":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 17931525, 0);
INSERT INTO tictactoe.events VALUES (15, 4, 0, 1798290032585926, 0, 0, 0, '{"joined":{"player":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}}', 1981803815, 0);
INSERT INTO tictactoe.events VALUES (15, 5, 0, 1798290032589903, 0, 0, 0, '{"round_opened":{"number":1,"pairs":[[0,1]],"bye":2}}', 367421032, 0);
INSERT INTO tictactoe.events VALUES (15, 6, 0, 1798290032593152, 0, 0, 0, '{"games_started":[{"id":"mye8-4e59-p75k-bha3","pairing":0},{"id":"bksg-xk6m-yr4m-kh9d","pairing":0}]}', 832770055, 0);
INSERT INTO tictactoe.events VALUES (15, 7, 0, 1798290032653335, 0, 0, 0, '{"games_ended":[{"game":"mye8-4e59-p75k-bha3","outcome":1}]}', 1953915042, 0);
INSERT INTO tictactoe.events VALUES (15, 8, 0, 1798290032661462, 0, 0, 0, '{"games_ended":[{"game":"bksg-xk6m-yr4m-kh9d","outcome":1}]}', 1309451747, 0);
INSERT INTO tictactoe.events VALUES (15, 9, 0, 1798290032665036, 0, 0, 0, '{"closed":3}', 1254674356, 0);
INSERT INTO tictactoe.events VALUES (15, 10, 0, 1798290033446785, 0, 0, 0, '{"erased":"rzzlwhvqvelc6cfi"}', 404122937, 0);
INSERT INTO tictactoe.events VALUES (16, 1, 1, 1798290032593168, 0, 0, 0, '{"setup":{"listed":true,"o":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"rules":{"move_timeout_ns":60000000000,"size":3,"win_length":3},"tournament":"d7v0-pb0y-x49k-qh2e","x":{"id":"rzzlwhvqvelc6cfi","name":""}}}', 2089918586, 0);
INSERT INTO tictactoe.events VALUES (16, 2, 4, 1798290032649491, 2, 0, 0, '{"result":{"outcome":1,"reason":3}}', 2089918586, 0);
INSERT INTO tictactoe.events VALUES (17, 1, 1, 1798290032593188, 0, 0, 0, '{"setup":{"listed":true,"o":{"id":"rzzlwhvqvelc6cfi","name":""},"rules":{"move_timeout_ns":60000000000,"size":3,"win_length":3},"tournament":"d7v0-pb0y-x49k-qh2e","x":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 951612397, 0);
INSERT INTO tictactoe.events VALUES (17, 2, 4, 1798290032653976, 2, 0, 0, '{"result":{"outcome":1,"reason":3}}', 951612397, 0);
INSERT INTO tictactoe.events VALUES (18, 1, 0, 1798290032669341, 0, 0, 0, '{"created":{"name":"cancelled","organizer":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"settings":{"rules":{"size":3,"win_length":3,"move_timeout_ns":60000000000},"format":1,"games_per_pairing":1,"concurrency":4},"created":"2026-12-26T13:00:32.669326Z"}}', 1678512138, 0);
INSERT INTO tictactoe.events VALUES (18, 2, 0, 1798290032674025, 0, 0, 0, '{"joined":{"player":{"id":"xb4xmxmkqrjtpkkw","name":"cy"}}}', 1885748588, 0);
INSERT INTO tictactoe.events VALUES (18, 3, 0, 1798290032677869, 0, 0, 0, '{"joined":{"player":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 1366676313, 0);
INSERT INTO tictactoe.events VALUES (18, 4, 0, 1798290032681655, 0, 0, 0, '{"joined":{"player":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}}', 373912591, 0);
INSERT INTO tictactoe.events VALUES (18, 5, 0, 1798290032685403, 0, 0, 0, '{"round_opened":{"number":1}}', 1669177692, 0);
INSERT INTO tictactoe.events VALUES (18, 6, 0, 1798290032689175, 0, 0, 0, '{"games_started":[{"id":"6fm7-nf9n-qjqv-zmd3","pairing":0},{"id":"kf7d-0yfm-99yk-jxa0","pairing":1},{"id":"dgdb-1qct-a14e-ksn9","pairing":2}]}', 1325134431, 0);
INSERT INTO tictactoe.events VALUES (18, 7, 0, 1798290032744956, 0, 0, 0, '{"left":{"player":"xb4xmxmkqrjtpkkw"}}', 1701977400, 0);
INSERT INTO tictactoe.events VALUES (18, 8, 0, 1798290032753073, 0, 0, 0, '{"games_ended":[{"game":"dgdb-1qct-a14e-ksn9","outcome":1},{"game":"kf7d-0yfm-99yk-jxa0","outcome":2}]}', 512462452, 0);
INSERT INTO tictactoe.events VALUES (18, 9, 0, 1798290032809453, 0, 0, 0, '{"cancelling":true}', 624231122, 0);
INSERT INTO tictactoe.events VALUES (18, 10, 0, 1798290032817048, 0, 0, 0, '{"games_ended":[{"game":"6fm7-nf9n-qjqv-zmd3","outcome":4}]}', 1724834509, 0);
INSERT INTO tictactoe.events VALUES (18, 11, 0, 1798290032821023, 0, 0, 0, '{"closed":4}', 1100245881, 0);
INSERT INTO tictactoe.events VALUES (19, 1, 1, 1798290032689193, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":60000000000},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"o":{"id":"jkawqsiv6f2t4vb3","name":"bo"},"tournament":"ga7k-zyay-czdd-epwd"}}', 1817972783, 0);
INSERT INTO tictactoe.events VALUES (19, 2, 10, 1798290032810503, 0, 0, 0, '{"result":{"outcome":4,"reason":8}}', 2143010066, 0);
INSERT INTO tictactoe.events VALUES (20, 1, 1, 1798290032689212, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":60000000000},"x":{"id":"xb4xmxmkqrjtpkkw","name":"cy"},"o":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"tournament":"ga7k-zyay-czdd-epwd"}}', 926504236, 0);
INSERT INTO tictactoe.events VALUES (20, 2, 9, 1798290032746561, 1, 0, 0, '{"result":{"outcome":2,"reason":7}}', 270084915, 0);
INSERT INTO tictactoe.events VALUES (21, 1, 1, 1798290032689218, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":60000000000},"x":{"id":"jkawqsiv6f2t4vb3","name":"bo"},"o":{"id":"xb4xmxmkqrjtpkkw","name":"cy"},"tournament":"ga7k-zyay-czdd-epwd"}}', 1853566148, 0);
INSERT INTO tictactoe.events VALUES (21, 2, 9, 1798290032746549, 2, 0, 0, '{"result":{"outcome":1,"reason":7}}', 395006924, 0);
INSERT INTO tictactoe.events VALUES (22, 1, 0, 1798290032826941, 0, 0, 0, '{"created":{"name":"playing","organizer":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"settings":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000,"clock":{"initial_ns":600000000000},"strict":true},"format":1,"games_per_pairing":2,"concurrency":1},"created":"2026-12-26T13:00:32.826922Z"}}', 1160351839, 0);
INSERT INTO tictactoe.events VALUES (22, 2, 0, 1798290032830803, 0, 0, 0, '{"joined":{"player":{"id":"hw3ttgkqrp56eh2j","name":"ada"}}}', 870261307, 0);
INSERT INTO tictactoe.events VALUES (22, 3, 0, 1798290032832506, 0, 0, 0, '{"joined":{"player":{"id":"jkawqsiv6f2t4vb3","name":"bo"}}}', 299751445, 0);
INSERT INTO tictactoe.events VALUES (22, 4, 0, 1798290032840035, 0, 0, 0, '{"round_opened":{"number":1}}', 255876351, 0);
INSERT INTO tictactoe.events VALUES (22, 5, 0, 1798290032845247, 0, 0, 0, '{"games_started":[{"id":"fdfk-4cx2-g7pq-cd36","pairing":0}]}', 1562160741, 0);
INSERT INTO tictactoe.events VALUES (22, 6, 0, 1798290032909392, 0, 0, 0, '{"games_ended":[{"game":"fdfk-4cx2-g7pq-cd36","outcome":3}]}', 1149853180, 0);
INSERT INTO tictactoe.events VALUES (22, 7, 0, 1798290032911267, 0, 0, 0, '{"games_started":[{"id":"mrsf-3rs0-5vhm-sb16","pairing":0}]}', 125334141, 0);
INSERT INTO tictactoe.events VALUES (23, 1, 1, 1798290032845270, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000,"clock":{"initial_ns":600000000000},"strict":true},"x":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"o":{"id":"jkawqsiv6f2t4vb3","name":"bo"},"tournament":"bkjk-dzsa-p2jh-5pw6"}}', 1845291466, 0);
INSERT INTO tictactoe.events VALUES (23, 2, 3, 1798290032900543, 1, 1, 1, '{"offers_draw":true}', 62993599, 55271);
INSERT INTO tictactoe.events VALUES (23, 3, 7, 1798290032905375, 2, 0, 0, '{"result":{"outcome":3,"reason":5}}', 141947333, 4829);
INSERT INTO tictactoe.events VALUES (24, 1, 1, 1798290032911285, 0, 0, 0, '{"setup":{"rules":{"size":3,"win_length":3,"move_timeout_ns":604800000000000,"clock":{"initial_ns":600000000000},"strict":true},"x":{"id":"jkawqsiv6f2t4vb3","name":"bo"},"o":{"id":"hw3ttgkqrp56eh2j","name":"ada"},"tournament":"bkjk-dzsa-p2jh-5pw6"}}', 1840873295, 0);
INSERT INTO tictactoe.events VALUES (24, 2, 3, 1798290032969924, 1, 0, 0, NULL, 1272776085, 58636);
INSERT INTO tictactoe.games VALUES (1, 'admj-9kgn-92w2-6tzx', true, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 2, 1798290634992402, NULL);
INSERT INTO tictactoe.games VALUES (2, 'bqnv-5h8z-ah8g-mqmz', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 1798290030169501, NULL);
INSERT INTO tictactoe.games VALUES (3, 'zcp1-ck0t-aet4-hv44', false, NULL, 'hw3ttgkqrp56eh2j', 1, 1798376430173961, NULL);
INSERT INTO tictactoe.games VALUES (4, 'z5cb-z5ge-8qts-52y6', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 1798290030224667, NULL);
INSERT INTO tictactoe.games VALUES (5, 'akgv-fw2x-xxaf-2jsd', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 1798290030248654, NULL);
INSERT INTO tictactoe.games VALUES (6, '6ttz-kn54-ptwv-pgab', false, 'jkawqsiv6f2t4vb3', 'hw3ttgkqrp56eh2j', 3, 1798290030261497, NULL);
INSERT INTO tictactoe.games VALUES (7, 'jyn5-4myf-pdss-ae0p', false, NULL, 'hw3ttgkqrp56eh2j', 3, 1798290030777645, NULL);
INSERT INTO tictactoe.games VALUES (8, 'yc4r-f3xs-1nqp-rksj', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 1798290031947422, NULL);
INSERT INTO tictactoe.games VALUES (9, 'wrwt-64zc-qk8q-hwpj', false, 'hw3ttgkqrp56eh2j', 'rzzlwhvqvelc6cfi', 3, 1798290033449179, NULL);
INSERT INTO tictactoe.games VALUES (10, 'q3cd-b169-6c89-a474', false, 'hw3ttgkqrp56eh2j', 'aajzgo3qbyemtlr2', 3, 1798290032445523, NULL);
INSERT INTO tictactoe.games VALUES (11, 'tournament/hh2q-ttxp-r1wr-2sd1', false, NULL, NULL, 4, 1806066032458610, NULL);
INSERT INTO tictactoe.games VALUES (12, 'tournament/7ggf-w7t0-47a5-j36c', false, NULL, NULL, 4, 9223372036854775807, NULL);
INSERT INTO tictactoe.games VALUES (13, 'sy8x-xhwa-qxr9-fkym', false, 'xb4xmxmkqrjtpkkw', '42tyswce2ag5othk', 3, 9223372036854775807, '7ggf-w7t0-47a5-j36c');
INSERT INTO tictactoe.games VALUES (14, 'v1p1-ahfy-8ad0-rb70', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 9223372036854775807, '7ggf-w7t0-47a5-j36c');
INSERT INTO tictactoe.games VALUES (15, 'tournament/d7v0-pb0y-x49k-qh2e', false, NULL, NULL, 5, 1798290032665036, NULL);
INSERT INTO tictactoe.games VALUES (16, 'mye8-4e59-p75k-bha3', true, 'rzzlwhvqvelc6cfi', 'hw3ttgkqrp56eh2j', 3, 9223372036854775807, 'd7v0-pb0y-x49k-qh2e');
INSERT INTO tictactoe.games VALUES (17, 'bksg-xk6m-yr4m-kh9d', true, 'hw3ttgkqrp56eh2j', 'rzzlwhvqvelc6cfi', 3, 9223372036854775807, 'd7v0-pb0y-x49k-qh2e');
INSERT INTO tictactoe.games VALUES (18, 'tournament/ga7k-zyay-czdd-epwd', false, NULL, NULL, 5, 1798290032821023, NULL);
INSERT INTO tictactoe.games VALUES (19, '6fm7-nf9n-qjqv-zmd3', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 9223372036854775807, 'ga7k-zyay-czdd-epwd');
INSERT INTO tictactoe.games VALUES (20, 'kf7d-0yfm-99yk-jxa0', false, 'xb4xmxmkqrjtpkkw', 'hw3ttgkqrp56eh2j', 3, 9223372036854775807, 'ga7k-zyay-czdd-epwd');
INSERT INTO tictactoe.games VALUES (21, 'dgdb-1qct-a14e-ksn9', false, 'jkawqsiv6f2t4vb3', 'xb4xmxmkqrjtpkkw', 3, 9223372036854775807, 'ga7k-zyay-czdd-epwd');
INSERT INTO tictactoe.games VALUES (22, 'tournament/bkjk-dzsa-p2jh-5pw6', false, NULL, NULL, 4, 1798290093948363, NULL);
INSERT INTO tictactoe.games VALUES (23, 'fdfk-4cx2-g7pq-cd36', false, 'hw3ttgkqrp56eh2j', 'jkawqsiv6f2t4vb3', 3, 9223372036854775807, 'bkjk-dzsa-p2jh-5pw6');
INSERT INTO tictactoe.games VALUES (24, 'mrsf-3rs0-5vhm-sb16', false, 'jkawqsiv6f2t4vb3', 'hw3ttgkqrp56eh2j', 2, 1798290632969924, 'bkjk-dzsa-p2jh-5pw6');
INSERT INTO tictactoe.goose_db_version VALUES (1, 0, true, '2026-12-26 13:00:40.196708');
INSERT INTO tictactoe.goose_db_version VALUES (2, 1, true, '2026-12-26 13:00:40.214429');
INSERT INTO tictactoe.goose_db_version VALUES (3, 2, true, '2026-12-26 13:00:40.314629');
INSERT INTO tictactoe.outages VALUES (0, 1798290029938921);
INSERT INTO tictactoe.outages VALUES (1798290033948423, 1798290037014209);
INSERT INTO tictactoe.pulse VALUES (1798290038025674);
SELECT pg_catalog.setval('tictactoe.games_seq_seq', 24, true);
SELECT pg_catalog.setval('tictactoe.goose_db_version_id_seq', 3, true);
ALTER TABLE ONLY tictactoe.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (kind, name);
ALTER TABLE ONLY tictactoe.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (game, version);
ALTER TABLE ONLY tictactoe.games
    ADD CONSTRAINT games_id_key UNIQUE (id);
ALTER TABLE ONLY tictactoe.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY tictactoe.goose_db_version
    ADD CONSTRAINT goose_db_version_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tictactoe.outages
    ADD CONSTRAINT outages_pkey PRIMARY KEY (to_us);
CREATE INDEX claims_game ON tictactoe.claims USING btree (game) WHERE (game IS NOT NULL);
CREATE INDEX games_active ON tictactoe.games USING btree (due_us) WHERE (phase = 4);
CREATE INDEX games_closed ON tictactoe.games USING btree (due_us) WHERE (phase = 5);
CREATE INDEX games_due ON tictactoe.games USING btree (due_us) WHERE (phase < 3);
CREATE INDEX games_ended ON tictactoe.games USING btree (due_us) WHERE (phase = 3);
CREATE INDEX games_live ON tictactoe.games USING btree (seq) WHERE (listed AND (phase = 2));
CREATE INDEX games_o ON tictactoe.games USING btree (o, seq) WHERE (o IS NOT NULL);
CREATE INDEX games_o_unfinished ON tictactoe.games USING btree (o, seq) WHERE ((o IS NOT NULL) AND (phase < 3));
CREATE INDEX games_open ON tictactoe.games USING btree (seq) WHERE (listed AND (phase = 0));
CREATE INDEX games_x ON tictactoe.games USING btree (x, seq) WHERE (x IS NOT NULL);
CREATE INDEX games_x_unfinished ON tictactoe.games USING btree (x, seq) WHERE ((x IS NOT NULL) AND (phase < 3));
