--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pawl_queue; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA pawl_queue;


--
-- Name: job_state; Type: TYPE; Schema: pawl_queue; Owner: -
--

CREATE TYPE pawl_queue.job_state AS ENUM (
    'created',
    'retry',
    'active',
    'completed',
    'cancelled',
    'failed'
);


--
-- Name: create_queue(text, jsonb); Type: FUNCTION; Schema: pawl_queue; Owner: -
--

CREATE FUNCTION pawl_queue.create_queue(queue_name text, options jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $_$
    DECLARE
      tablename varchar := CASE WHEN options->>'partition' = 'true'
                            THEN 'j' || encode(sha224(queue_name::bytea), 'hex')
                            ELSE 'job_common'
                            END;
      queue_created_on timestamptz;
    BEGIN

      WITH q as (
        INSERT INTO pawl_queue.queue (
          name,
          policy,
          retry_limit,
          retry_delay,
          retry_backoff,
          retry_delay_max,
          expire_seconds,
          retention_seconds,
          deletion_seconds,
          warning_queued,
          dead_letter,
          partition,
          table_name,
          heartbeat_seconds,
          notify,
          created_on,
          updated_on
        )
        VALUES (
          queue_name,
          options->>'policy',
          COALESCE((options->>'retryLimit')::int, 2),
          COALESCE((options->>'retryDelay')::int, 0),
          COALESCE((options->>'retryBackoff')::bool, false),
          (options->>'retryDelayMax')::int,
          COALESCE((options->>'expireInSeconds')::int, 900),
          COALESCE((options->>'retentionSeconds')::int, 1209600),
          COALESCE((options->>'deleteAfterSeconds')::int, 604800),
          COALESCE((options->>'warningQueueSize')::int, 0),
          options->>'deadLetter',
          COALESCE((options->>'partition')::bool, false),
          tablename,
          (options->>'heartbeatSeconds')::int,
          COALESCE((options->>'notify')::bool, false),
          pawl_queue.job_now(),
          pawl_queue.job_now()
        )
        ON CONFLICT DO NOTHING
        RETURNING created_on
      )
      SELECT created_on into queue_created_on from q;

      IF queue_created_on IS NULL OR options->>'partition' IS DISTINCT FROM 'true' THEN
        RETURN;
      END IF;

      EXECUTE format('CREATE TABLE pawl_queue.%I (LIKE pawl_queue.job INCLUDING DEFAULTS)', tablename);

      EXECUTE pawl_queue.job_table_format($cmd$ALTER TABLE pawl_queue.job ADD PRIMARY KEY (name, id)$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$ALTER TABLE pawl_queue.job ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pawl_queue.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$ALTER TABLE pawl_queue.job ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pawl_queue.queue (name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED$cmd$, tablename);

      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i11 ON pawl_queue.job (name, priority DESC, created_on, start_after) WHERE state < 'active' AND NOT blocked$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i4 ON pawl_queue.job (name, singleton_on, COALESCE(singleton_key, '')) WHERE state <> 'cancelled' AND singleton_on IS NOT NULL$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i7 ON pawl_queue.job (name, group_id) WHERE state = 'active' AND group_id IS NOT NULL$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i9 ON pawl_queue.job (name, id) WHERE blocking AND state = 'completed'$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i12 ON pawl_queue.job (source_root_id) WHERE source_root_id IS NOT NULL$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i13 ON pawl_queue.job (name, singleton_key) WHERE state = 'created' AND upsert_by_key$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i14 ON pawl_queue.job (name, state, blocked, start_after) WHERE state IN ('created', 'retry', 'active', 'failed')$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i15 ON pawl_queue.job (name, created_on)$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i16 ON pawl_queue.job (name, completed_on) WHERE completed_on IS NOT NULL$cmd$, tablename);
      EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i17 ON pawl_queue.job (name, singleton_key, created_on) WHERE state < 'active' AND singleton_key IS NOT NULL$cmd$, tablename);

      IF options->>'policy' = 'short' THEN
        EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i1 ON pawl_queue.job (name, COALESCE(singleton_key, '')) WHERE state = 'created' AND policy = 'short'$cmd$, tablename);
      ELSIF options->>'policy' = 'singleton' THEN
        EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i2 ON pawl_queue.job (name, COALESCE(singleton_key, '')) WHERE state = 'active' AND policy = 'singleton'$cmd$, tablename);
      ELSIF options->>'policy' = 'stately' THEN
        EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i3 ON pawl_queue.job (name, state, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'stately'$cmd$, tablename);
      ELSIF options->>'policy' = 'exclusive' THEN
        EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i6 ON pawl_queue.job (name, COALESCE(singleton_key, '')) WHERE state <= 'active' AND policy = 'exclusive'$cmd$, tablename);
      ELSIF options->>'policy' = 'key_strict_fifo' THEN
        EXECUTE pawl_queue.job_table_format($cmd$CREATE UNIQUE INDEX job_i8 ON pawl_queue.job (name, singleton_key) WHERE state IN ('active', 'retry', 'failed') AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE pawl_queue.job_table_format($cmd$CREATE INDEX job_i10 ON pawl_queue.job (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE state < 'active' AND NOT blocked AND policy = 'key_strict_fifo'$cmd$, tablename);
        EXECUTE pawl_queue.job_table_format($cmd$ALTER TABLE pawl_queue.job ADD CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK (NOT (policy = 'key_strict_fifo' AND singleton_key IS NULL))$cmd$, tablename);
      END IF;

      EXECUTE format('ALTER TABLE pawl_queue.%I ADD CONSTRAINT cjc CHECK (name=%L)', tablename, queue_name);
      EXECUTE format('ALTER TABLE pawl_queue.job ATTACH PARTITION pawl_queue.%I FOR VALUES IN (%L)', tablename, queue_name);
    END;
    $_$;


--
-- Name: delete_queue(text); Type: FUNCTION; Schema: pawl_queue; Owner: -
--

CREATE FUNCTION pawl_queue.delete_queue(queue_name text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      v_table varchar;
      v_partition bool;
    BEGIN
      
      SELECT table_name, partition
      FROM pawl_queue.queue
      WHERE name = queue_name
      INTO v_table, v_partition;

      IF v_partition THEN
        EXECUTE format('DROP TABLE IF EXISTS pawl_queue.%I', v_table);
      ELSE
        EXECUTE format('DELETE FROM pawl_queue.%I WHERE name = %L', v_table, queue_name);
      END IF;
    
      DELETE FROM pawl_queue.queue WHERE name = queue_name;
    END;
    $$;


--
-- Name: job_now(); Type: FUNCTION; Schema: pawl_queue; Owner: -
--

CREATE FUNCTION pawl_queue.job_now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$
      SELECT pg_catalog.now();
    $$;


--
-- Name: job_table_format(text, text); Type: FUNCTION; Schema: pawl_queue; Owner: -
--

CREATE FUNCTION pawl_queue.job_table_format(command text, table_name text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $_$
      SELECT format(
        regexp_replace(
          regexp_replace(command, '\.job\y', '.%1$I', 'g'),
          '\yjob_i(\d+)', '%1$s_i\1', 'g'
        ),
        table_name
      );
    $_$;


--
-- Name: job_table_run(text, text, text); Type: FUNCTION; Schema: pawl_queue; Owner: -
--

CREATE FUNCTION pawl_queue.job_table_run(command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    DECLARE
      tbl RECORD;
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM pawl_queue.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        EXECUTE pawl_queue.job_table_format(command, tbl_name);
        RETURN;
      END IF;

      EXECUTE pawl_queue.job_table_format(command, 'job_common');

      FOR tbl IN SELECT table_name FROM pawl_queue.queue WHERE partition = true
      LOOP
        EXECUTE pawl_queue.job_table_format(command, tbl.table_name);
      END LOOP;
    END;
    $$;


--
-- Name: job_table_run_async(text, integer, text, text, text); Type: FUNCTION; Schema: pawl_queue; Owner: -
--

CREATE FUNCTION pawl_queue.job_table_run_async(command_name text, version integer, command text, tbl_name text DEFAULT NULL::text, queue_name text DEFAULT NULL::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF queue_name IS NOT NULL THEN
        SELECT table_name INTO tbl_name FROM pawl_queue.queue WHERE name = queue_name;
      END IF;

      IF tbl_name IS NOT NULL THEN
        INSERT INTO pawl_queue.bam (name, version, status, queue, table_name, command)
        VALUES (
          command_name,
          version,
          'pending',
          queue_name,
          tbl_name,
          pawl_queue.job_table_format(command, tbl_name)
        );
        RETURN;
      END IF;

      INSERT INTO pawl_queue.bam (name, version, status, queue, table_name, command)
      SELECT
        command_name,
        version,
        'pending',
        NULL,
        'job_common',
        pawl_queue.job_table_format(command, 'job_common')
      UNION ALL
      SELECT
        command_name,
        version,
        'pending',
        queue.name,
        queue.table_name,
        pawl_queue.job_table_format(command, queue.table_name)
      FROM pawl_queue.queue
      WHERE partition = true;
    END;
    $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: bam; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.bam (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    version integer NOT NULL,
    status text DEFAULT 'pending'::text NOT NULL,
    queue text,
    table_name text NOT NULL,
    command text NOT NULL,
    error text,
    created_on timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone
);


--
-- Name: instance; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.instance (
    id uuid NOT NULL,
    name text,
    host text NOT NULL,
    pid integer NOT NULL,
    version text NOT NULL,
    node_version text NOT NULL,
    application_name text,
    heartbeat_seconds integer NOT NULL,
    supervise boolean NOT NULL,
    schedule boolean NOT NULL,
    migrate boolean NOT NULL,
    persist_queue_stats boolean NOT NULL,
    persist_warnings boolean NOT NULL,
    pool_max integer,
    pool_total integer,
    pool_idle integer,
    pool_waiting integer,
    workers jsonb DEFAULT '[]'::jsonb NOT NULL,
    metrics jsonb,
    config jsonb DEFAULT '{}'::jsonb NOT NULL,
    crash_restarts integer DEFAULT 0 NOT NULL,
    crash_restarts_since timestamp with time zone,
    started_on timestamp with time zone DEFAULT now() NOT NULL,
    heartbeat_on timestamp with time zone DEFAULT now() NOT NULL,
    stopped_on timestamp with time zone
);


--
-- Name: job; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.job (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    priority integer DEFAULT 0 NOT NULL,
    data jsonb,
    state pawl_queue.job_state DEFAULT 'created'::pawl_queue.job_state NOT NULL,
    retry_limit integer DEFAULT 2 NOT NULL,
    retry_count integer DEFAULT 0 NOT NULL,
    retry_delay integer DEFAULT 0 NOT NULL,
    retry_backoff boolean DEFAULT false NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 NOT NULL,
    deletion_seconds integer DEFAULT 604800 NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false NOT NULL,
    blocking boolean DEFAULT false NOT NULL,
    pending_dependencies integer DEFAULT 0 NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean
)
PARTITION BY LIST (name);


--
-- Name: job_common; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.job_common (
    id uuid DEFAULT gen_random_uuid() CONSTRAINT job_id_not_null NOT NULL,
    name text CONSTRAINT job_name_not_null NOT NULL,
    priority integer DEFAULT 0 CONSTRAINT job_priority_not_null NOT NULL,
    data jsonb,
    state pawl_queue.job_state DEFAULT 'created'::pawl_queue.job_state CONSTRAINT job_state_not_null NOT NULL,
    retry_limit integer DEFAULT 2 CONSTRAINT job_retry_limit_not_null NOT NULL,
    retry_count integer DEFAULT 0 CONSTRAINT job_retry_count_not_null NOT NULL,
    retry_delay integer DEFAULT 0 CONSTRAINT job_retry_delay_not_null NOT NULL,
    retry_backoff boolean DEFAULT false CONSTRAINT job_retry_backoff_not_null NOT NULL,
    retry_delay_max integer,
    expire_seconds integer DEFAULT 900 CONSTRAINT job_expire_seconds_not_null NOT NULL,
    deletion_seconds integer DEFAULT 604800 CONSTRAINT job_deletion_seconds_not_null NOT NULL,
    singleton_key text,
    singleton_on timestamp without time zone,
    group_id text,
    group_tier text,
    start_after timestamp with time zone DEFAULT now() CONSTRAINT job_start_after_not_null NOT NULL,
    created_on timestamp with time zone DEFAULT now() CONSTRAINT job_created_on_not_null NOT NULL,
    started_on timestamp with time zone,
    completed_on timestamp with time zone,
    keep_until timestamp with time zone DEFAULT (now() + '336:00:00'::interval) CONSTRAINT job_keep_until_not_null NOT NULL,
    output jsonb,
    dead_letter text,
    policy text,
    heartbeat_on timestamp with time zone,
    heartbeat_seconds integer,
    blocked boolean DEFAULT false CONSTRAINT job_blocked_not_null NOT NULL,
    blocking boolean DEFAULT false CONSTRAINT job_blocking_not_null NOT NULL,
    pending_dependencies integer DEFAULT 0 CONSTRAINT job_pending_dependencies_not_null NOT NULL,
    source_name text,
    source_id uuid,
    source_created_on timestamp with time zone,
    source_retry_count integer,
    source_output jsonb,
    source_root_id uuid,
    trace_context jsonb,
    upsert_by_key boolean,
    CONSTRAINT job_key_strict_fifo_singleton_key_check CHECK ((NOT ((policy = 'key_strict_fifo'::text) AND (singleton_key IS NULL))))
);


--
-- Name: job_dependency; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.job_dependency (
    child_name text NOT NULL,
    child_id uuid NOT NULL,
    parent_name text NOT NULL,
    parent_id uuid NOT NULL
);


--
-- Name: queue; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.queue (
    name text NOT NULL,
    policy text NOT NULL,
    retry_limit integer NOT NULL,
    retry_delay integer NOT NULL,
    retry_backoff boolean NOT NULL,
    retry_delay_max integer,
    expire_seconds integer NOT NULL,
    retention_seconds integer NOT NULL,
    deletion_seconds integer NOT NULL,
    dead_letter text,
    partition boolean NOT NULL,
    table_name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    blocked_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    warning_queued integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    retained_count integer,
    retained_on timestamp with time zone,
    created_delta integer DEFAULT 0 NOT NULL,
    completed_delta integer DEFAULT 0 NOT NULL,
    failed_delta integer DEFAULT 0 NOT NULL,
    delta_on timestamp with time zone,
    delta_seconds integer,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    ready_history integer[] DEFAULT '{}'::integer[] NOT NULL,
    heartbeat_seconds integer,
    notify boolean DEFAULT false NOT NULL,
    paused_on timestamp with time zone,
    singletons_active text[],
    monitor_claim_on timestamp with time zone,
    monitor_on timestamp with time zone,
    maintain_on timestamp with time zone,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT queue_check CHECK ((dead_letter IS DISTINCT FROM name))
);


--
-- Name: queue_stats; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.queue_stats (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    name text NOT NULL,
    deferred_count integer DEFAULT 0 NOT NULL,
    queued_count integer DEFAULT 0 NOT NULL,
    ready_count integer DEFAULT 0 NOT NULL,
    active_count integer DEFAULT 0 NOT NULL,
    failed_count integer DEFAULT 0 NOT NULL,
    total_count integer DEFAULT 0 NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (captured_on);


--
-- Name: queue_stats_20261226; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.queue_stats_20261226 (
    id uuid DEFAULT gen_random_uuid() CONSTRAINT queue_stats_id_not_null NOT NULL,
    name text CONSTRAINT queue_stats_name_not_null NOT NULL,
    deferred_count integer DEFAULT 0 CONSTRAINT queue_stats_deferred_count_not_null NOT NULL,
    queued_count integer DEFAULT 0 CONSTRAINT queue_stats_queued_count_not_null NOT NULL,
    ready_count integer DEFAULT 0 CONSTRAINT queue_stats_ready_count_not_null NOT NULL,
    active_count integer DEFAULT 0 CONSTRAINT queue_stats_active_count_not_null NOT NULL,
    failed_count integer DEFAULT 0 CONSTRAINT queue_stats_failed_count_not_null NOT NULL,
    total_count integer DEFAULT 0 CONSTRAINT queue_stats_total_count_not_null NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() CONSTRAINT queue_stats_captured_on_not_null NOT NULL
);


--
-- Name: queue_stats_20261227; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.queue_stats_20261227 (
    id uuid DEFAULT gen_random_uuid() CONSTRAINT queue_stats_id_not_null NOT NULL,
    name text CONSTRAINT queue_stats_name_not_null NOT NULL,
    deferred_count integer DEFAULT 0 CONSTRAINT queue_stats_deferred_count_not_null NOT NULL,
    queued_count integer DEFAULT 0 CONSTRAINT queue_stats_queued_count_not_null NOT NULL,
    ready_count integer DEFAULT 0 CONSTRAINT queue_stats_ready_count_not_null NOT NULL,
    active_count integer DEFAULT 0 CONSTRAINT queue_stats_active_count_not_null NOT NULL,
    failed_count integer DEFAULT 0 CONSTRAINT queue_stats_failed_count_not_null NOT NULL,
    total_count integer DEFAULT 0 CONSTRAINT queue_stats_total_count_not_null NOT NULL,
    created_delta integer,
    completed_delta integer,
    failed_delta integer,
    delta_seconds integer,
    delta_on timestamp with time zone,
    wait_bins integer[],
    run_bins integer[],
    ready_oldest_seconds integer,
    captured_on timestamp with time zone DEFAULT now() CONSTRAINT queue_stats_captured_on_not_null NOT NULL
);


--
-- Name: schedule; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.schedule (
    name text NOT NULL,
    key text DEFAULT ''::text NOT NULL,
    kind text DEFAULT 'cron'::text NOT NULL,
    cron text NOT NULL,
    timezone text DEFAULT 'UTC'::text,
    data jsonb,
    options jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL,
    last_job_id uuid,
    sent_on timestamp with time zone,
    CONSTRAINT schedule_kind_check CHECK ((kind = ANY (ARRAY['cron'::text, 'rrule'::text])))
);


--
-- Name: subscription; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.subscription (
    event text NOT NULL,
    name text NOT NULL,
    created_on timestamp with time zone DEFAULT now() NOT NULL,
    updated_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: version; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.version (
    version integer NOT NULL,
    cron_on timestamp with time zone,
    bam_on timestamp with time zone,
    flow_on timestamp with time zone,
    reindex_on timestamp with time zone,
    monitor_backoff_on timestamp with time zone
);


--
-- Name: warning; Type: TABLE; Schema: pawl_queue; Owner: -
--

CREATE TABLE pawl_queue.warning (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    message text NOT NULL,
    data jsonb,
    created_on timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: pawl_blobs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_blobs (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);


--
-- Name: pawl_checkpoints; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_checkpoints (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    ns text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    refs text NOT NULL
);


--
-- Name: pawl_formats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_formats (
    component text NOT NULL,
    version integer NOT NULL
);


--
-- Name: pawl_graphs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_graphs (
    hash text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL
);


--
-- Name: pawl_log; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_log (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    checkpoint text NOT NULL COLLATE pg_catalog."C",
    body text NOT NULL,
    refs text NOT NULL
);


--
-- Name: pawl_server_assistants; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_server_assistants (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text,
    assistant text NOT NULL
);


--
-- Name: pawl_server_crons; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_server_crons (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text,
    thread_id text COLLATE pg_catalog."C",
    next_at bigint,
    cron text NOT NULL
);


--
-- Name: pawl_server_events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_server_events (
    run_id text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    mode text NOT NULL,
    size integer NOT NULL,
    name text NOT NULL,
    data text NOT NULL,
    task text
);


--
-- Name: pawl_server_requests; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_server_requests (
    run_id text NOT NULL COLLATE pg_catalog."C",
    asked text NOT NULL
);


--
-- Name: pawl_server_runs; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_server_runs (
    id text NOT NULL COLLATE pg_catalog."C",
    thread_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    status text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    crashes integer DEFAULT 0 NOT NULL,
    cancel text DEFAULT ''::text NOT NULL,
    last_event bigint DEFAULT 0 NOT NULL,
    events_expired integer DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    checkpoint_id text,
    failure text,
    due_at bigint DEFAULT 0 NOT NULL
);


--
-- Name: pawl_server_threads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_server_threads (
    id text NOT NULL COLLATE pg_catalog."C",
    owner text,
    status text NOT NULL,
    transient integer NOT NULL,
    run_count bigint DEFAULT 0 NOT NULL,
    last_event bigint DEFAULT 0 NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    metadata text NOT NULL
);


--
-- Name: pawl_store_items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_store_items (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    head text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    lifetime double precision,
    expires_at double precision,
    item_key text NOT NULL,
    fields text,
    model text,
    value text NOT NULL,
    vectors real[]
);


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.pawl_store_items ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pawl_store_items_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pawl_threads; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_threads (
    key bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    created_at bigint,
    updated_at bigint,
    seq bigint DEFAULT 0 NOT NULL,
    stamp text,
    graph text,
    run_id text,
    run_start bigint,
    holder text,
    held_until bigint,
    waiter text,
    waits_until bigint
);


--
-- Name: pawl_threads_key_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.pawl_threads ALTER COLUMN key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pawl_threads_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: pawl_versions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_versions (
    thread bigint NOT NULL,
    seq bigint NOT NULL,
    base bigint,
    body text NOT NULL
);


--
-- Name: job_common; Type: TABLE ATTACH; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.job ATTACH PARTITION pawl_queue.job_common DEFAULT;


--
-- Name: queue_stats_20261226; Type: TABLE ATTACH; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue_stats ATTACH PARTITION pawl_queue.queue_stats_20261226 FOR VALUES FROM ('2026-12-26 00:00:00+00') TO ('2026-12-27 00:00:00+00');


--
-- Name: queue_stats_20261227; Type: TABLE ATTACH; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue_stats ATTACH PARTITION pawl_queue.queue_stats_20261227 FOR VALUES FROM ('2026-12-27 00:00:00+00') TO ('2026-12-28 00:00:00+00');


--
-- Data for Name: bam; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: job_common; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--

INSERT INTO pawl_queue.job_common VALUES ('01a2b23b-70d5-74ac-bd53-89aa145437a2', 'pawl_runs_efa1f375d76194fa', 0, '{"threadId": "chat"}', 'created', 2147483647, 0, 0, false, NULL, 1209600, 604800, NULL, NULL, NULL, NULL, '2026-12-26 12:02:54.685+00', '2026-12-26 12:02:49.679417+00', NULL, NULL, '2036-12-23 12:02:54.685+00', NULL, NULL, 'standard', NULL, 10, false, false, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);


--
-- Data for Name: job_dependency; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: queue; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--

INSERT INTO pawl_queue.queue VALUES ('pawl_runs_efa1f375d76194fa', 'standard', 2147483647, 0, false, NULL, 1209600, 315360000, 604800, NULL, false, 'job_common', 0, 0, 0, 0, 0, 0, 0, 0, NULL, NULL, 0, 0, 0, NULL, NULL, NULL, NULL, NULL, '{}', 10, false, NULL, NULL, NULL, NULL, NULL, '2026-12-26 12:02:49.010031+00', '2026-12-26 12:02:49.010031+00');


--
-- Data for Name: queue_stats_20261226; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: queue_stats_20261227; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: schedule; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: subscription; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: version; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--

INSERT INTO pawl_queue.version VALUES (48, NULL, '2026-12-26 12:02:48.991495+00', NULL, NULL, NULL);


--
-- Data for Name: warning; Type: TABLE DATA; Schema: pawl_queue; Owner: -
--



--
-- Data for Name: pawl_blobs; Type: TABLE DATA; Schema: public; Owner: -
--



--
-- Data for Name: pawl_checkpoints; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_checkpoints VALUES (1, 1, '01a2b23b-6f3e-74ac-bd53-567ae39e1278', '', '{"ns":"","createdAt":1798286569278,"step":-1,"source":"input","runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["One","a621fbcc-f95d-46ad-bd88-5d2f4e1a4927"]}]}]}],"writers":[],"metadata":{"run_id":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","thread_id":"chat","assistant_id":"01a2b23b-6e81-74ac-bd53-4c3e321c4ebf","graph_id":"chat"}}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 3, '01a2b23b-6f49-74ac-bd53-5a391e7275bf', '', '{"ns":"","parentId":"01a2b23b-6f3e-74ac-bd53-567ae39e1278","createdAt":1798286569289,"step":0,"source":"loop","runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","tasks":[{"node":"reply","trigger":"edge"}],"writers":["__start__"],"metadata":{"run_id":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","thread_id":"chat","assistant_id":"01a2b23b-6e81-74ac-bd53-4c3e321c4ebf","graph_id":"chat"}}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (1, 6, '01a2b23b-6f5f-74ac-bd53-5cc8f64fa7fc', '', '{"ns":"","parentId":"01a2b23b-6f49-74ac-bd53-5a391e7275bf","createdAt":1798286569311,"step":1,"source":"loop","runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","tasks":[],"writers":["reply"],"metadata":{"run_id":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","thread_id":"chat","assistant_id":"01a2b23b-6e81-74ac-bd53-4c3e321c4ebf","graph_id":"chat"}}', '[["messages",5]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 1, '01a2b23b-7060-74ac-bd53-6bc79a441327', '', '{"ns":"","createdAt":1798286569568,"step":-1,"source":"input","runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Refund me","4183733b-a4a4-4a7a-aea9-4e007c0d4d9a"]}]}]}],"writers":[],"metadata":{"run_id":"01a2b23b-702d-74ac-bd53-6788653c5c26","thread_id":"paused","assistant_id":"620561c0-0bf4-58da-87d4-ba4f147e0d7e","graph_id":"support"}}', '[["messages",0]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 3, '01a2b23b-7061-74ac-bd53-6dad170d6325', '', '{"ns":"","parentId":"01a2b23b-7060-74ac-bd53-6bc79a441327","createdAt":1798286569569,"step":0,"source":"loop","runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"metadata":{"run_id":"01a2b23b-702d-74ac-bd53-6788653c5c26","thread_id":"paused","assistant_id":"620561c0-0bf4-58da-87d4-ba4f147e0d7e","graph_id":"support"}}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 5, '01a2b23b-7065-74ac-bd53-71554480dabd', '7OM-RgvYxdLrGoKNIuHfb9', '{"ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","createdAt":1798286569573,"step":-1,"source":"input","runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","tasks":[{"node":"__start__","trigger":"input","args":[{"key":"messages","value":[{"$human":["Refund me","4183733b-a4a4-4a7a-aea9-4e007c0d4d9a"]}]}]}],"writers":[],"parents":{"":"01a2b23b-7061-74ac-bd53-6dad170d6325"},"caller":{"taskId":"01a2b23b-7061-74ac-bd53-6dad170d6326","unit":"","nth":0},"metadata":{"run_id":"01a2b23b-702d-74ac-bd53-6788653c5c26","thread_id":"paused","assistant_id":"620561c0-0bf4-58da-87d4-ba4f147e0d7e","graph_id":"support"}}', '[["messages",4]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 6, '01a2b23b-7066-74ac-bd53-75e8dc7a17c4', '7OM-RgvYxdLrGoKNIuHfb9', '{"ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","parentId":"01a2b23b-7065-74ac-bd53-71554480dabd","createdAt":1798286569574,"step":0,"source":"loop","runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","tasks":[{"node":"agent","trigger":"edge"}],"writers":["__start__"],"parents":{"":"01a2b23b-7061-74ac-bd53-6dad170d6325"},"caller":{"taskId":"01a2b23b-7061-74ac-bd53-6dad170d6326","unit":"","nth":0},"metadata":{"run_id":"01a2b23b-702d-74ac-bd53-6788653c5c26","thread_id":"paused","assistant_id":"620561c0-0bf4-58da-87d4-ba4f147e0d7e","graph_id":"support"}}', '[["messages",2]]');
INSERT INTO public.pawl_checkpoints VALUES (2, 9, '01a2b23b-706e-74ac-bd53-7c1921460e5c', '7OM-RgvYxdLrGoKNIuHfb9', '{"ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","parentId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c4","createdAt":1798286569582,"step":1,"source":"loop","runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","tasks":[{"node":"tools","trigger":"edge"}],"writers":["agent"],"parents":{"":"01a2b23b-7061-74ac-bd53-6dad170d6325"},"caller":{"taskId":"01a2b23b-7061-74ac-bd53-6dad170d6326","unit":"","nth":0},"metadata":{"run_id":"01a2b23b-702d-74ac-bd53-6788653c5c26","thread_id":"paused","assistant_id":"620561c0-0bf4-58da-87d4-ba4f147e0d7e","graph_id":"support"}}', '[["messages",8]]');


--
-- Data for Name: pawl_formats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_formats VALUES ('server', 3);
INSERT INTO public.pawl_formats VALUES ('threads', 1);
INSERT INTO public.pawl_formats VALUES ('store', 1);
INSERT INTO public.pawl_formats VALUES ('server-cluster', 1);


--
-- Data for Name: pawl_graphs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_graphs VALUES ('g0SZXVGp88oRBGdoH1BAqf', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"reply","metadata":{},"type":"runnable","data":{"name":"reply"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"reply","conditional":false},{"source":"reply","target":"__end__","conditional":false}],"subgraphs":[]}');
INSERT INTO public.pawl_graphs VALUES ('dmh4Tmg-8EIu76zHpI770P', '{"nodes":[{"id":"__start__","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"agent:__start__","parent":"agent","metadata":{},"type":"schema","data":{"name":"__start__"}},{"id":"agent:tools","parent":"agent","metadata":{},"type":"runnable","data":{"name":"tools"}},{"id":"agent:agent","parent":"agent","metadata":{},"type":"runnable","data":{"name":"agent"}},{"id":"agent:__end__","parent":"agent","metadata":{},"type":"schema","data":{"name":"__end__"}},{"id":"__end__","metadata":{},"type":"schema","data":{"name":"__end__"}}],"edges":[{"source":"__start__","target":"agent:__start__","conditional":false},{"source":"agent:__start__","target":"agent:agent","conditional":false},{"source":"agent:tools","target":"agent:agent","conditional":false},{"source":"agent:agent","target":"agent:tools","conditional":true},{"source":"agent:agent","target":"agent:__end__","conditional":true},{"source":"agent:__end__","target":"__end__","conditional":false}],"subgraphs":[{"id":"agent","name":"agent","metadata":{}}]}');


--
-- Data for Name: pawl_log; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_log VALUES (1, 4, '01a2b23b-6f49-74ac-bd53-5a391e7275bf', '{"kind":"done","task":0,"result":{"node":"reply","writes":[{"key":"messages","value":[{"$ai":["Reply to 1","89584fd1-efaa-40e0-8112-da87dbaed154"]}]}],"routes":[],"handoff":{"$undefined":0}},"span":[1798286569307,3]}', '[]');
INSERT INTO public.pawl_log VALUES (2, 7, '01a2b23b-7066-74ac-bd53-75e8dc7a17c4', '{"kind":"done","task":0,"result":{"node":"agent","writes":[{"key":"messages","value":[{"$ai":["","bfaf72b4-f8b3-4a8b-ba9d-241594c22849",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"notify","args":{},"id":"notify"},{"type":"tool_call","name":"refund","args":{},"id":"refund"}]}]}]}],"routes":[{"node":"tools","trigger":"edge"}]},"span":[1798286569577,4]}', '[]');
INSERT INTO public.pawl_log VALUES (2, 10, '01a2b23b-706e-74ac-bd53-7c1921460e5c', '{"kind":"memo","task":0,"slot":"48:bfaf72b4-f8b3-4a8b-ba9d-241594c22849:0:notify:{}","memo":{"value":{"$tool":["notify: sent",null,{"name":"notify","tool_call_id":"notify","status":"success"}]}}}', '[]');
INSERT INTO public.pawl_log VALUES (2, 11, '01a2b23b-706e-74ac-bd53-7c1921460e5c', '{"kind":"paused","task":0,"questions":[{"id":"574a9fe37b0c4d753fc5e4adb1fa0de2","value":"Refund 20?","slot":"48:bfaf72b4-f8b3-4a8b-ba9d-241594c22849:1:refund:{}?0"}],"children":[]}', '[]');
INSERT INTO public.pawl_log VALUES (2, 12, '01a2b23b-7061-74ac-bd53-6dad170d6325', '{"kind":"paused","task":0,"questions":[{"id":"574a9fe37b0c4d753fc5e4adb1fa0de2","value":"Refund 20?"}],"children":[{"ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","checkpointId":"01a2b23b-706e-74ac-bd53-7c1921460e5c","logLength":2}]}', '[]');


--
-- Data for Name: pawl_server_assistants; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_server_assistants VALUES ('01a2b23b-6e81-74ac-bd53-4c3e321c4ebf', 'ada', '{"id":"01a2b23b-6e81-74ac-bd53-4c3e321c4ebf","graphId":"chat","name":"Greeter","description":null,"config":{},"context":{},"metadata":{},"version":1,"createdAt":1798286569089,"updatedAt":1798286569089}');


--
-- Data for Name: pawl_server_crons; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_server_crons VALUES ('01a2b23b-6fc7-74ac-bd53-638fdd2c9eb1', 'ada', 'chat', NULL, '{"enabled":false,"schedule":"@daily","id":"01a2b23b-6fc7-74ac-bd53-638fdd2c9eb1","threadId":"chat","user":{"identity":"ada"},"body":{"assistant_id":"e507d3c7-221f-5074-acf3-9f68b5153c78","input":{"messages":"Again"},"metadata":{}},"createdAt":1798286569415,"updatedAt":1798286569416}');


--
-- Data for Name: pawl_server_events; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 1, 'trace', 114, 'trace', '{"type":"run:start","time":1798286569258,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","threadId":"chat"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 2, 'trace', 356, 'trace', '{"type":"checkpoint","time":1798286569283,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","id":"01a2b23b-6f3e-74ac-bd53-567ae39e1278","step":-1,"source":"input","writers":[],"changes":[{"key":"messages","by":[],"edits":[{"op":"set","path":[],"value":[]}]}],"next":[{"id":"01a2b23b-6f3e-74ac-bd53-567ae39e1279","node":"__start__","trigger":"input"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 3, 'trace', 521, 'trace', '{"type":"checkpoint","time":1798286569299,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","id":"01a2b23b-6f49-74ac-bd53-5a391e7275bf","parentId":"01a2b23b-6f3e-74ac-bd53-567ae39e1278","step":0,"source":"loop","writers":["__start__"],"changes":[{"key":"messages","by":["__start__"],"edits":[{"op":"splice","path":[],"index":0,"remove":0,"items":[{"type":"human","content":"One","id":"a621fbcc-f95d-46ad-bd88-5d2f4e1a4927"}]}]}],"next":[{"id":"01a2b23b-6f49-74ac-bd53-5a391e7275c0","node":"reply","trigger":"edge"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 4, 'values', 137, 'values', '{"messages":[{"type":"human","content":"One","additional_kwargs":{},"response_metadata":{},"id":"a621fbcc-f95d-46ad-bd88-5d2f4e1a4927"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 5, 'trace', 231, 'trace', '{"type":"task:start","time":1798286569307,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","taskId":"01a2b23b-6f49-74ac-bd53-5a391e7275c0","checkpointId":"01a2b23b-6f49-74ac-bd53-5a391e7275bf","node":"reply","nodeId":"reply"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 6, 'trace', 192, 'trace', '{"type":"task:end","time":1798286569316,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","taskId":"01a2b23b-6f49-74ac-bd53-5a391e7275c0","status":"done","wrote":["messages"],"routes":[]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 7, 'trace', 440, 'trace', '{"type":"checkpoint","time":1798286569317,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","id":"01a2b23b-6f5f-74ac-bd53-5cc8f64fa7fc","parentId":"01a2b23b-6f49-74ac-bd53-5a391e7275bf","step":1,"source":"loop","writers":["reply"],"changes":[{"key":"messages","by":["reply"],"edits":[{"op":"splice","path":[],"index":1,"remove":0,"items":[{"type":"ai","content":"Reply to 1","id":"89584fd1-efaa-40e0-8112-da87dbaed154"}]}]}],"next":[]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 8, 'values', 304, 'values', '{"messages":[{"type":"human","content":"One","additional_kwargs":{},"response_metadata":{},"id":"a621fbcc-f95d-46ad-bd88-5d2f4e1a4927"},{"type":"ai","content":"Reply to 1","additional_kwargs":{},"response_metadata":{},"tool_calls":[],"invalid_tool_calls":[],"id":"89584fd1-efaa-40e0-8112-da87dbaed154"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 9, 'trace', 110, 'trace', '{"type":"run:end","time":1798286569321,"runId":"01a2b23b-6edb-74ac-bd53-52349f8bcdd2","ns":"","status":"done"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 1, 'trace', 116, 'trace', '{"type":"run:start","time":1798286569563,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"","threadId":"paused"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 2, 'trace', 356, 'trace', '{"type":"checkpoint","time":1798286569568,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"","id":"01a2b23b-7060-74ac-bd53-6bc79a441327","step":-1,"source":"input","writers":[],"changes":[{"key":"messages","by":[],"edits":[{"op":"set","path":[],"value":[]}]}],"next":[{"id":"01a2b23b-7060-74ac-bd53-6bc79a441328","node":"__start__","trigger":"input"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 3, 'trace', 527, 'trace', '{"type":"checkpoint","time":1798286569572,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"","id":"01a2b23b-7061-74ac-bd53-6dad170d6325","parentId":"01a2b23b-7060-74ac-bd53-6bc79a441327","step":0,"source":"loop","writers":["__start__"],"changes":[{"key":"messages","by":["__start__"],"edits":[{"op":"splice","path":[],"index":0,"remove":0,"items":[{"type":"human","content":"Refund me","id":"4183733b-a4a4-4a7a-aea9-4e007c0d4d9a"}]}]}],"next":[{"id":"01a2b23b-7061-74ac-bd53-6dad170d6326","node":"agent","trigger":"edge"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 4, 'values', 143, 'values', '{"messages":[{"type":"human","content":"Refund me","additional_kwargs":{},"response_metadata":{},"id":"4183733b-a4a4-4a7a-aea9-4e007c0d4d9a"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 5, 'trace', 231, 'trace', '{"type":"task:start","time":1798286569572,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"","taskId":"01a2b23b-7061-74ac-bd53-6dad170d6326","checkpointId":"01a2b23b-7061-74ac-bd53-6dad170d6325","node":"agent","nodeId":"agent"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 6, 'trace', 206, 'trace', '{"type":"run:start","time":1798286569573,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","threadId":"paused","caller":"01a2b23b-7061-74ac-bd53-6dad170d6326"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 7, 'trace', 398, 'trace', '{"type":"checkpoint","time":1798286569574,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","id":"01a2b23b-7065-74ac-bd53-71554480dabd","step":-1,"source":"input","writers":[],"changes":[{"key":"messages","by":[],"edits":[{"op":"set","path":[],"value":[]}]}],"next":[{"id":"01a2b23b-7065-74ac-bd53-71554480dabe","node":"__start__","trigger":"input"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 8, 'trace', 499, 'trace', '{"type":"checkpoint","time":1798286569577,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","id":"01a2b23b-7066-74ac-bd53-75e8dc7a17c4","parentId":"01a2b23b-7065-74ac-bd53-71554480dabd","step":0,"source":"loop","writers":["__start__"],"changes":[{"key":"messages","by":["__start__"],"edits":[{"op":"copy","path":[],"from":"01a2b23b-7061-74ac-bd53-6dad170d6325"}]}],"next":[{"id":"01a2b23b-7066-74ac-bd53-75e8dc7a17c5","node":"agent","trigger":"edge"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 9, 'trace', 279, 'trace', '{"type":"task:start","time":1798286569577,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","taskId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c5","checkpointId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c4","node":"agent","nodeId":"agent:agent"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 10, 'trace', 378, 'trace', '{"type":"call:start","time":1798286569579,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","callId":"01a2b23b-706a-74ac-bd53-78055924d38f","taskId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c5","kind":"model","name":"scripted","input":[{"type":"human","content":"Refund me","id":"4183733b-a4a4-4a7a-aea9-4e007c0d4d9a"}],"promptLength":1}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 11, 'trace', 366, 'trace', '{"type":"tokens","time":1798286569581,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","taskId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c5","messageId":"bfaf72b4-f8b3-4a8b-ba9d-241594c22849","text":"","toolCalls":[{"index":0,"args":"{}","id":"notify","name":"notify"},{"index":1,"args":"{}","id":"refund","name":"refund"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 12, 'trace', 452, 'trace', '{"type":"call:end","time":1798286569581,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","callId":"01a2b23b-706a-74ac-bd53-78055924d38f","output":{"type":"ai","content":"","id":"bfaf72b4-f8b3-4a8b-ba9d-241594c22849","tool_calls":[{"type":"tool_call","name":"notify","args":{},"id":"notify"},{"type":"tool_call","name":"refund","args":{},"id":"refund"}],"response_metadata":{"model_provider":"scripted"}}}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 13, 'trace', 241, 'trace', '{"type":"task:end","time":1798286569591,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","taskId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c5","status":"done","wrote":["messages"],"routes":["tools"]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 14, 'trace', 736, 'trace', '{"type":"checkpoint","time":1798286569591,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","id":"01a2b23b-706e-74ac-bd53-7c1921460e5c","parentId":"01a2b23b-7066-74ac-bd53-75e8dc7a17c4","step":1,"source":"loop","writers":["agent"],"changes":[{"key":"messages","by":["agent"],"edits":[{"op":"splice","path":[],"index":1,"remove":0,"items":[{"type":"ai","content":"","id":"bfaf72b4-f8b3-4a8b-ba9d-241594c22849","tool_calls":[{"type":"tool_call","name":"notify","args":{},"id":"notify"},{"type":"tool_call","name":"refund","args":{},"id":"refund"}],"response_metadata":{"model_provider":"scripted"}}]}]}],"next":[{"id":"01a2b23b-706e-74ac-bd53-7c1921460e5d","node":"tools","trigger":"edge"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 15, 'trace', 279, 'trace', '{"type":"task:start","time":1798286569591,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","taskId":"01a2b23b-706e-74ac-bd53-7c1921460e5d","checkpointId":"01a2b23b-706e-74ac-bd53-7c1921460e5c","node":"tools","nodeId":"agent:tools"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 16, 'trace', 298, 'trace', '{"type":"call:start","time":1798286569593,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","callId":"01a2b23b-7079-74ac-bd53-8076476b1628","taskId":"01a2b23b-706e-74ac-bd53-7c1921460e5d","kind":"tool","name":"notify","input":{},"toolCallId":"notify"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 17, 'trace', 298, 'trace', '{"type":"call:start","time":1798286569594,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","callId":"01a2b23b-707a-74ac-bd53-856b5f635202","taskId":"01a2b23b-706e-74ac-bd53-7c1921460e5d","kind":"tool","name":"refund","input":{},"toolCallId":"refund"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 18, 'trace', 199, 'trace', '{"type":"call:end","time":1798286569598,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","callId":"01a2b23b-707a-74ac-bd53-856b5f635202","paused":true}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 19, 'trace', 294, 'trace', '{"type":"call:end","time":1798286569598,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","callId":"01a2b23b-7079-74ac-bd53-8076476b1628","output":{"type":"tool","content":"notify: sent","name":"notify","tool_call_id":"notify","status":"success"}}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 20, 'trace', 280, 'trace', '{"type":"task:end","time":1798286569620,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","taskId":"01a2b23b-706e-74ac-bd53-7c1921460e5d","status":"paused","questions":[{"id":"574a9fe37b0c4d753fc5e4adb1fa0de2","value":"Refund 20?"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 21, 'trace', 154, 'trace', '{"type":"run:end","time":1798286569620,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"agent:01a2b23b-7061-74ac-bd53-6dad170d6326","status":"paused"}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 22, 'trace', 238, 'trace', '{"type":"task:end","time":1798286569623,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"","taskId":"01a2b23b-7061-74ac-bd53-6dad170d6326","status":"paused","questions":[{"id":"574a9fe37b0c4d753fc5e4adb1fa0de2","value":"Refund 20?"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 23, 'values', 82, 'values', '{"__interrupt__":[{"id":"574a9fe37b0c4d753fc5e4adb1fa0de2","value":"Refund 20?"}]}', NULL);
INSERT INTO public.pawl_server_events VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 24, 'trace', 112, 'trace', '{"type":"run:end","time":1798286569624,"runId":"01a2b23b-702d-74ac-bd53-6788653c5c26","ns":"","status":"paused"}', NULL);


--
-- Data for Name: pawl_server_requests; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_server_requests VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', '{"threadId":"chat","assistantId":"01a2b23b-6e81-74ac-bd53-4c3e321c4ebf","graphId":"chat","user":{"identity":"ada"},"strategy":"enqueue","metadata":{},"request":{"input":{"messages":"One"},"config":{"configurable":{}},"stream_mode":["values"],"stream_subgraphs":false}}');
INSERT INTO public.pawl_server_requests VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', '{"threadId":"paused","assistantId":"620561c0-0bf4-58da-87d4-ba4f147e0d7e","graphId":"support","user":{"identity":"ada"},"strategy":"enqueue","metadata":{},"request":{"input":{"messages":"Refund me"},"config":{"configurable":{}},"stream_mode":["values"],"stream_subgraphs":false}}');
INSERT INTO public.pawl_server_requests VALUES ('01a2b23b-70d5-74ac-bd53-89aa145437a2', '{"threadId":"chat","assistantId":"e507d3c7-221f-5074-acf3-9f68b5153c78","graphId":"chat","user":{"identity":"ada"},"strategy":"enqueue","metadata":{},"request":{"input":{"messages":"Queued"},"config":{"configurable":{}},"stream_mode":["values"],"stream_subgraphs":false}}');


--
-- Data for Name: pawl_server_runs; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_server_runs VALUES ('01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 'chat', 1, 'success', 1, 0, '', 9, 0, 1798286569180, 1798286569345, '01a2b23b-6f5f-74ac-bd53-5cc8f64fa7fc', NULL, 1798286569180);
INSERT INTO public.pawl_server_runs VALUES ('01a2b23b-702d-74ac-bd53-6788653c5c26', 'paused', 1, 'success', 1, 0, '', 24, 0, 1798286569518, 1798286569641, '01a2b23b-7061-74ac-bd53-6dad170d6325', NULL, 1798286569518);
INSERT INTO public.pawl_server_runs VALUES ('01a2b23b-70d5-74ac-bd53-89aa145437a2', 'chat', 2, 'pending', 0, 0, '', 0, 0, 1798286569685, 1798286569685, NULL, NULL, 1798286574685);


--
-- Data for Name: pawl_server_threads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_server_threads VALUES ('paused', 'ada', 'interrupted', 0, 1, 24, 1798286569514, 1798286569642, '{"graph_id":"support","assistant_id":"620561c0-0bf4-58da-87d4-ba4f147e0d7e"}');
INSERT INTO public.pawl_server_threads VALUES ('chat', 'ada', 'idle', 0, 2, 9, 1798286569141, 1798286569682, '{"topic":"pawls","graph_id":"chat","assistant_id":"e507d3c7-221f-5074-acf3-9f68b5153c78"}');


--
-- Data for Name: pawl_store_items; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (1, '0BizEGRFSEJwJH/GzLsIlEfflCUPqzrSzsX7N+gaH3s=', 'owner:ada notes ', 'owner:ada notes ', 1798286569661, 1798286569661, NULL, NULL, '"first"', NULL, NULL, '{"text":"likes ratchets"}', NULL);


--
-- Data for Name: pawl_threads; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (1, 'chat', 1798286569292, 1798286569314, 7, 'f780ea0a8b826ca5.1.7', 'g0SZXVGp88oRBGdoH1BAqf', '01a2b23b-6edb-74ac-bd53-52349f8bcdd2', 0, NULL, 1798286581314, NULL, NULL);
INSERT INTO public.pawl_threads OVERRIDING SYSTEM VALUE VALUES (2, 'paused', 1798286569570, 1798286569622, 13, 'f780ea0a8b826ca5.2.13', 'dmh4Tmg-8EIu76zHpI770P', '01a2b23b-702d-74ac-bd53-6788653c5c26', 0, NULL, 1798286581622, NULL, NULL);


--
-- Data for Name: pawl_versions; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_versions VALUES (1, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (1, 2, NULL, '[{"$human":["One","a621fbcc-f95d-46ad-bd88-5d2f4e1a4927"]}]');
INSERT INTO public.pawl_versions VALUES (1, 5, 2, '["+",[{"$ai":["Reply to 1","89584fd1-efaa-40e0-8112-da87dbaed154"]}]]');
INSERT INTO public.pawl_versions VALUES (2, 0, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (2, 2, NULL, '[{"$human":["Refund me","4183733b-a4a4-4a7a-aea9-4e007c0d4d9a"]}]');
INSERT INTO public.pawl_versions VALUES (2, 4, NULL, '[]');
INSERT INTO public.pawl_versions VALUES (2, 8, 2, '["+",[{"$ai":["","bfaf72b4-f8b3-4a8b-ba9d-241594c22849",{"response_metadata":{"model_provider":"scripted"},"tool_calls":[{"type":"tool_call","name":"notify","args":{},"id":"notify"},{"type":"tool_call","name":"refund","args":{},"id":"refund"}]}]}]]');


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_store_items_seq_seq', 1, true);


--
-- Name: pawl_threads_key_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_threads_key_seq', 2, true);


--
-- Name: bam bam_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.bam
    ADD CONSTRAINT bam_pkey PRIMARY KEY (id);


--
-- Name: instance instance_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.instance
    ADD CONSTRAINT instance_pkey PRIMARY KEY (id);


--
-- Name: job job_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.job
    ADD CONSTRAINT job_pkey PRIMARY KEY (name, id);


--
-- Name: job_common job_common_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.job_common
    ADD CONSTRAINT job_common_pkey PRIMARY KEY (name, id);


--
-- Name: job_dependency job_dependency_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.job_dependency
    ADD CONSTRAINT job_dependency_pkey PRIMARY KEY (child_name, child_id, parent_name, parent_id);


--
-- Name: queue queue_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (name);


--
-- Name: queue_stats queue_stats_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue_stats
    ADD CONSTRAINT queue_stats_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20261226 queue_stats_20261226_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue_stats_20261226
    ADD CONSTRAINT queue_stats_20261226_pkey PRIMARY KEY (id, captured_on);


--
-- Name: queue_stats_20261227 queue_stats_20261227_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue_stats_20261227
    ADD CONSTRAINT queue_stats_20261227_pkey PRIMARY KEY (id, captured_on);


--
-- Name: schedule schedule_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.schedule
    ADD CONSTRAINT schedule_pkey PRIMARY KEY (name, key);


--
-- Name: subscription subscription_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (event, name);


--
-- Name: version version_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.version
    ADD CONSTRAINT version_pkey PRIMARY KEY (version);


--
-- Name: warning warning_pkey; Type: CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.warning
    ADD CONSTRAINT warning_pkey PRIMARY KEY (id);


--
-- Name: pawl_blobs pawl_blobs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_blobs
    ADD CONSTRAINT pawl_blobs_pkey PRIMARY KEY (thread, hash);


--
-- Name: pawl_checkpoints pawl_checkpoints_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_checkpoints
    ADD CONSTRAINT pawl_checkpoints_pkey PRIMARY KEY (thread, ns, seq);


--
-- Name: pawl_checkpoints pawl_checkpoints_thread_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_checkpoints
    ADD CONSTRAINT pawl_checkpoints_thread_id_key UNIQUE (thread, id);


--
-- Name: pawl_formats pawl_formats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_formats
    ADD CONSTRAINT pawl_formats_pkey PRIMARY KEY (component);


--
-- Name: pawl_graphs pawl_graphs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_graphs
    ADD CONSTRAINT pawl_graphs_pkey PRIMARY KEY (hash);


--
-- Name: pawl_log pawl_log_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_log
    ADD CONSTRAINT pawl_log_pkey PRIMARY KEY (thread, checkpoint, seq);


--
-- Name: pawl_server_assistants pawl_server_assistants_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_assistants
    ADD CONSTRAINT pawl_server_assistants_pkey PRIMARY KEY (id);


--
-- Name: pawl_server_crons pawl_server_crons_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_crons
    ADD CONSTRAINT pawl_server_crons_pkey PRIMARY KEY (id);


--
-- Name: pawl_server_events pawl_server_events_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_events
    ADD CONSTRAINT pawl_server_events_pkey PRIMARY KEY (run_id, id);


--
-- Name: pawl_server_requests pawl_server_requests_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_requests
    ADD CONSTRAINT pawl_server_requests_pkey PRIMARY KEY (run_id);


--
-- Name: pawl_server_runs pawl_server_runs_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_runs
    ADD CONSTRAINT pawl_server_runs_pkey PRIMARY KEY (id);


--
-- Name: pawl_server_runs pawl_server_runs_thread_id_position_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_runs
    ADD CONSTRAINT pawl_server_runs_thread_id_position_key UNIQUE (thread_id, "position");


--
-- Name: pawl_server_threads pawl_server_threads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_server_threads
    ADD CONSTRAINT pawl_server_threads_pkey PRIMARY KEY (id);


--
-- Name: pawl_store_items pawl_store_items_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_store_items
    ADD CONSTRAINT pawl_store_items_id_key UNIQUE (id);


--
-- Name: pawl_store_items pawl_store_items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_store_items
    ADD CONSTRAINT pawl_store_items_pkey PRIMARY KEY (seq);


--
-- Name: pawl_threads pawl_threads_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_threads
    ADD CONSTRAINT pawl_threads_id_key UNIQUE (id);


--
-- Name: pawl_threads pawl_threads_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_threads
    ADD CONSTRAINT pawl_threads_pkey PRIMARY KEY (key);


--
-- Name: pawl_versions pawl_versions_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_versions
    ADD CONSTRAINT pawl_versions_pkey PRIMARY KEY (thread, seq);


--
-- Name: job_common_i1; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i1 ON pawl_queue.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'created'::pawl_queue.job_state) AND (policy = 'short'::text));


--
-- Name: job_common_i10; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i10 ON pawl_queue.job_common USING btree (name, singleton_key, state DESC, created_on, id) INCLUDE (start_after) WHERE ((state < 'active'::pawl_queue.job_state) AND (NOT blocked) AND (policy = 'key_strict_fifo'::text));


--
-- Name: job_common_i11; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i11 ON pawl_queue.job_common USING btree (name, priority DESC, created_on, start_after) WHERE ((state < 'active'::pawl_queue.job_state) AND (NOT blocked));


--
-- Name: job_common_i12; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i12 ON pawl_queue.job_common USING btree (source_root_id) WHERE (source_root_id IS NOT NULL);


--
-- Name: job_common_i13; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i13 ON pawl_queue.job_common USING btree (name, singleton_key) WHERE ((state = 'created'::pawl_queue.job_state) AND upsert_by_key);


--
-- Name: job_common_i14; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i14 ON pawl_queue.job_common USING btree (name, state, blocked, start_after) WHERE (state = ANY (ARRAY['created'::pawl_queue.job_state, 'retry'::pawl_queue.job_state, 'active'::pawl_queue.job_state, 'failed'::pawl_queue.job_state]));


--
-- Name: job_common_i15; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i15 ON pawl_queue.job_common USING btree (name, created_on);


--
-- Name: job_common_i16; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i16 ON pawl_queue.job_common USING btree (name, completed_on) WHERE (completed_on IS NOT NULL);


--
-- Name: job_common_i17; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i17 ON pawl_queue.job_common USING btree (name, singleton_key, created_on) WHERE ((state < 'active'::pawl_queue.job_state) AND (singleton_key IS NOT NULL));


--
-- Name: job_common_i2; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i2 ON pawl_queue.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state = 'active'::pawl_queue.job_state) AND (policy = 'singleton'::text));


--
-- Name: job_common_i3; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i3 ON pawl_queue.job_common USING btree (name, state, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pawl_queue.job_state) AND (policy = 'stately'::text));


--
-- Name: job_common_i4; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i4 ON pawl_queue.job_common USING btree (name, singleton_on, COALESCE(singleton_key, ''::text)) WHERE ((state <> 'cancelled'::pawl_queue.job_state) AND (singleton_on IS NOT NULL));


--
-- Name: job_common_i6; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i6 ON pawl_queue.job_common USING btree (name, COALESCE(singleton_key, ''::text)) WHERE ((state <= 'active'::pawl_queue.job_state) AND (policy = 'exclusive'::text));


--
-- Name: job_common_i7; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i7 ON pawl_queue.job_common USING btree (name, group_id) WHERE ((state = 'active'::pawl_queue.job_state) AND (group_id IS NOT NULL));


--
-- Name: job_common_i8; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE UNIQUE INDEX job_common_i8 ON pawl_queue.job_common USING btree (name, singleton_key) WHERE ((state = ANY (ARRAY['active'::pawl_queue.job_state, 'retry'::pawl_queue.job_state, 'failed'::pawl_queue.job_state])) AND (policy = 'key_strict_fifo'::text));


--
-- Name: job_common_i9; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_common_i9 ON pawl_queue.job_common USING btree (name, id) WHERE (blocking AND (state = 'completed'::pawl_queue.job_state));


--
-- Name: job_dep_parent_idx; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX job_dep_parent_idx ON pawl_queue.job_dependency USING btree (parent_name, parent_id);


--
-- Name: queue_stats_i1; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX queue_stats_i1 ON ONLY pawl_queue.queue_stats USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20261226_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX queue_stats_20261226_name_captured_on_deferred_count_queued_idx ON pawl_queue.queue_stats_20261226 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: queue_stats_20261227_name_captured_on_deferred_count_queued_idx; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX queue_stats_20261227_name_captured_on_deferred_count_queued_idx ON pawl_queue.queue_stats_20261227 USING btree (name, captured_on DESC) INCLUDE (deferred_count, queued_count, ready_count, active_count, failed_count, total_count);


--
-- Name: warning_i1; Type: INDEX; Schema: pawl_queue; Owner: -
--

CREATE INDEX warning_i1 ON pawl_queue.warning USING btree (created_on DESC);


--
-- Name: pawl_server_assistants_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_assistants_owner ON public.pawl_server_assistants USING btree (owner);


--
-- Name: pawl_server_crons_due; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_crons_due ON public.pawl_server_crons USING btree (next_at);


--
-- Name: pawl_server_crons_thread; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_crons_thread ON public.pawl_server_crons USING btree (thread_id);


--
-- Name: pawl_server_runs_expiring; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_runs_expiring ON public.pawl_server_runs USING btree (updated_at) WHERE (events_expired = 0);


--
-- Name: pawl_server_runs_unfinished; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_runs_unfinished ON public.pawl_server_runs USING btree (thread_id, "position") WHERE (status = ANY (ARRAY['pending'::text, 'running'::text]));


--
-- Name: pawl_server_threads_created; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_threads_created ON public.pawl_server_threads USING btree (transient, created_at);


--
-- Name: pawl_server_threads_owner; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_threads_owner ON public.pawl_server_threads USING btree (owner, created_at);


--
-- Name: pawl_server_threads_updated; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_server_threads_updated ON public.pawl_server_threads USING btree (transient, updated_at);


--
-- Name: pawl_store_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_store_expiry ON public.pawl_store_items USING btree (expires_at) WHERE (expires_at IS NOT NULL);


--
-- Name: pawl_store_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_store_order ON public.pawl_store_items USING btree (head, seq);


--
-- Name: pawl_threads_latest; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_threads_latest ON public.pawl_threads USING btree (updated_at, id);


--
-- Name: job_common_pkey; Type: INDEX ATTACH; Schema: pawl_queue; Owner: -
--

ALTER INDEX pawl_queue.job_pkey ATTACH PARTITION pawl_queue.job_common_pkey;


--
-- Name: queue_stats_20261226_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: pawl_queue; Owner: -
--

ALTER INDEX pawl_queue.queue_stats_i1 ATTACH PARTITION pawl_queue.queue_stats_20261226_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20261226_pkey; Type: INDEX ATTACH; Schema: pawl_queue; Owner: -
--

ALTER INDEX pawl_queue.queue_stats_pkey ATTACH PARTITION pawl_queue.queue_stats_20261226_pkey;


--
-- Name: queue_stats_20261227_name_captured_on_deferred_count_queued_idx; Type: INDEX ATTACH; Schema: pawl_queue; Owner: -
--

ALTER INDEX pawl_queue.queue_stats_i1 ATTACH PARTITION pawl_queue.queue_stats_20261227_name_captured_on_deferred_count_queued_idx;


--
-- Name: queue_stats_20261227_pkey; Type: INDEX ATTACH; Schema: pawl_queue; Owner: -
--

ALTER INDEX pawl_queue.queue_stats_pkey ATTACH PARTITION pawl_queue.queue_stats_20261227_pkey;


--
-- Name: job_common dlq_fkey; Type: FK CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.job_common
    ADD CONSTRAINT dlq_fkey FOREIGN KEY (dead_letter) REFERENCES pawl_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;


--
-- Name: job_common q_fkey; Type: FK CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.job_common
    ADD CONSTRAINT q_fkey FOREIGN KEY (name) REFERENCES pawl_queue.queue(name) ON DELETE RESTRICT DEFERRABLE INITIALLY DEFERRED;


--
-- Name: queue queue_dead_letter_fkey; Type: FK CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.queue
    ADD CONSTRAINT queue_dead_letter_fkey FOREIGN KEY (dead_letter) REFERENCES pawl_queue.queue(name);


--
-- Name: schedule schedule_name_fkey; Type: FK CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.schedule
    ADD CONSTRAINT schedule_name_fkey FOREIGN KEY (name) REFERENCES pawl_queue.queue(name) ON DELETE CASCADE;


--
-- Name: subscription subscription_name_fkey; Type: FK CONSTRAINT; Schema: pawl_queue; Owner: -
--

ALTER TABLE ONLY pawl_queue.subscription
    ADD CONSTRAINT subscription_name_fkey FOREIGN KEY (name) REFERENCES pawl_queue.queue(name) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--


