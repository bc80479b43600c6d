-- This function carries out a batch of writes, given as the JSON of store.Write,
-- and returns for each whether its conditions held. A server installs it under a
-- name made from this text, so that servers of different releases each have their own.
--
-- A batch is one statement so that it has arrived whole before it takes a lock:
-- a server that freezes or is cut off holds up no other. Batches take turns,
-- as NOTIFY would make them do in any case, and so they cannot deadlock and may
-- check a condition before they act on it.
CREATE FUNCTION VERSIONED_NAME(writes jsonb, format integer, tolerance_us bigint, precision_us bigint)
RETURNS jsonb LANGUAGE plpgsql SET lock_timeout = '3s' AS $$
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
END $$;
