-- This function applies a batch of writes, given as a JSON array of store.Write, and reports for each write whether
-- its conditions held. function.go fills in the placeholders in double braces.
--
-- A batch is a single statement, so the database has received all of it before taking any lock. A server that freezes
-- or becomes unreachable therefore cannot block the others. An advisory lock serializes the batches, as NOTIFY would
-- serialize their commits anyway. As a result, they cannot deadlock, and can check a condition before they act on it.
CREATE FUNCTION {{name}}(writes jsonb, format integer, tolerance_us bigint, precision_us bigint, idle_us bigint)
RETURNS jsonb LANGUAGE plpgsql SET lock_timeout = '3s' AS $$
DECLARE
    w jsonb;
    part jsonb;
    e jsonb;
    operation jsonb;
    now_us bigint;
    durable_us bigint;
    last_us bigint;
    log bigint;
    holds boolean;
    applied boolean[] := '{}';
    hint text;
    notice text := '';
BEGIN
    PERFORM pg_advisory_xact_lock(1414812783, 1);
    IF (SELECT max(version_id) FROM goose_db_version) > format THEN
        RAISE 'the database is in a later format than %', format USING ERRCODE = 'TT001';
    END IF;

    now_us := extract(epoch FROM clock_timestamp()) * 1000000;
    SELECT at_us INTO durable_us FROM heartbeat;
    IF abs(now_us - durable_us) >= precision_us THEN
        -- A rollback does not undo setval. If this commit fails, the idle heartbeat therefore stays cleared, and
        -- another server's idle commits cannot hide the fact that the database cannot write.
        SELECT greatest(durable_us, last_value) INTO last_us FROM idle_heartbeat;
        PERFORM setval('idle_heartbeat', 0);
    END IF;

    FOR w IN SELECT jsonb_array_elements(writes) LOOP
        holds := true;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'conditions'), 0) - 1 LOOP
            operation := w->'conditions'->i;
            CASE (operation->0)::integer
                {{conditions}}
            END CASE;
            EXIT WHEN NOT holds;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'appends'), 0) - 1 LOOP
            part := w->'appends'->i->'after';
            PERFORM FROM (
                SELECT version, tag FROM events WHERE game = (SELECT seq FROM games WHERE public_id = part->>'id')
                ORDER BY version DESC LIMIT 1
            ) AS head WHERE version = (part->'version')::integer AND tag = (part->'tag')::integer;
            holds := holds AND FOUND;
        END LOOP;
        applied := applied || holds;
        CONTINUE WHEN NOT holds;

        FOR i IN 0 .. coalesce(jsonb_array_length(w->'creations'), 0) - 1 LOOP
            part := w->'creations'->i;
            e := part->'event';
            INSERT INTO games (public_id, listed, x, o, phase, due_us, tournament)
            VALUES (part->>'game', (part->'listed')::boolean, part->'listing'->>'x', part->'listing'->>'o',
                (part->'listing'->'phase')::smallint, (part->'listing'->'due_us')::bigint, part->>'tournament')
            RETURNING seq INTO log;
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
            FROM games WHERE public_id = part->'after'->>'id'
            RETURNING game INTO log;
            IF part ? 'listing' THEN
                UPDATE games SET x = coalesce(part->'listing'->>'x', x), o = coalesce(part->'listing'->>'o', o),
                    phase = (part->'listing'->'phase')::smallint, due_us = (part->'listing'->'due_us')::bigint
                WHERE seq = log;
            END IF;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'changes'), 0) - 1 LOOP
            operation := w->'changes'->i;
            CASE (operation->0)::integer
                {{changes}}
            END CASE;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'deletions'), 0) - 1 LOOP
            DELETE FROM games WHERE public_id = w->'deletions'->>i RETURNING seq INTO log;
            DELETE FROM events WHERE game = log;
            DELETE FROM game_requests WHERE game = log;
        END LOOP;
        FOR i IN 0 .. coalesce(jsonb_array_length(w->'hints'), 0) - 1 LOOP
            hint := w->'hints'->>i;
            IF octet_length(notice) + octet_length(hint) > 7900 THEN -- A NOTIFY payload must be under 8,000 bytes.
                PERFORM pg_notify('tictactoe', notice);
                notice := '';
            END IF;
            notice := notice || hint || ' ';
        END LOOP;
    END LOOP;
    IF notice <> '' THEN
        PERFORM pg_notify('tictactoe', notice);
    END IF;

    -- Update the heartbeat and record outages, as described in store/heartbeat.go.
    IF last_us IS NOT NULL THEN
        IF now_us < last_us THEN -- The system clock has been set back.
            DELETE FROM outages WHERE to_us >= now_us AND from_us >= now_us;
            UPDATE outages SET to_us = now_us WHERE to_us > now_us;
        ELSIF now_us - last_us > tolerance_us THEN
            UPDATE outages SET to_us = now_us WHERE to_us = durable_us;
            IF NOT FOUND THEN
                INSERT INTO outages VALUES (durable_us, now_us);
            END IF;
        ELSIF NOT true = ANY(applied) AND now_us - durable_us < idle_us THEN
            PERFORM setval('idle_heartbeat', now_us);
            RETURN to_jsonb(applied);
        END IF;
        UPDATE heartbeat SET at_us = now_us;
    END IF;
    RETURN to_jsonb(applied);
EXCEPTION WHEN unique_violation OR data_corrupted OR index_corrupted THEN
    -- Corruption is not an outage, so restore the idle heartbeat.
    PERFORM setval('idle_heartbeat', coalesce(last_us, 0));
    RAISE;
END $$;
