CREATE TABLE public.task_manager_checksums (
    file_hash character varying(255) NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.task_manager_claims (
    id uuid NOT NULL,
    worker_id uuid NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    settled text NOT NULL,
    cancelled text NOT NULL,
    jobs text NOT NULL
);
ALTER TABLE ONLY public.task_manager_claims ALTER COLUMN jobs SET STORAGE EXTERNAL;
CREATE TABLE public.task_manager_counts (
    id bigint NOT NULL,
    folds integer NOT NULL,
    minute_at bigint NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    task_class text NOT NULL COLLATE pg_catalog."C",
    site text COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    jobs bigint NOT NULL,
    waited_ms bigint NOT NULL
);
ALTER TABLE public.task_manager_counts ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.task_manager_counts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.task_manager_facts (
    name text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL
);
CREATE TABLE public.task_manager_file_parts (
    file_id uuid NOT NULL,
    start bigint NOT NULL,
    bytes bytea NOT NULL
);
CREATE TABLE public.task_manager_files (
    id uuid NOT NULL,
    name text NOT NULL,
    size bigint NOT NULL,
    job_id uuid,
    content_type text COLLATE pg_catalog."C",
    site text COLLATE pg_catalog."C",
    is_offered boolean NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE public.task_manager_jobs (
    id integer NOT NULL,
    document_id character varying(255),
    task_class character varying(255),
    queue character varying(255),
    state character varying(255),
    site character varying(255),
    task_id character varying(255),
    priority integer,
    attempts integer,
    run_at bigint,
    started_at bigint,
    finished_at bigint,
    worker character varying(255),
    params text,
    notes text,
    result text,
    created_at timestamp(6) without time zone,
    updated_at timestamp(6) without time zone,
    published_at timestamp(6) without time zone,
    created_by_id integer,
    updated_by_id integer,
    locale character varying(255)
);
CREATE SEQUENCE public.task_manager_jobs_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.task_manager_jobs_id_seq OWNED BY public.task_manager_jobs.id;
CREATE TABLE public.task_manager_queue (
    id uuid NOT NULL,
    run_at bigint NOT NULL,
    priority_rank integer NOT NULL,
    size integer NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    task_class text NOT NULL COLLATE pg_catalog."C",
    site text COLLATE pg_catalog."C",
    task_id text COLLATE pg_catalog."C",
    key_hash text COLLATE pg_catalog."C",
    params text NOT NULL,
    notes text
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_threshold='1000');
ALTER TABLE ONLY public.task_manager_queue ALTER COLUMN params SET STORAGE EXTERNAL;
CREATE TABLE public.task_manager_queue_states (
    name text NOT NULL COLLATE pg_catalog."C",
    paused boolean DEFAULT false NOT NULL,
    recent_starts text
);
CREATE TABLE public.task_manager_reports (
    claim_id uuid NOT NULL,
    job_id uuid NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL
);
CREATE TABLE public.task_manager_search (
    id bigint NOT NULL,
    content_type text NOT NULL COLLATE pg_catalog."C",
    document_id character varying(255) NOT NULL,
    locale text NOT NULL COLLATE pg_catalog."C",
    sites text NOT NULL,
    version text NOT NULL COLLATE pg_catalog."C",
    words tsvector
);
ALTER TABLE public.task_manager_search ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.task_manager_search_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.task_manager_tasks (
    id integer NOT NULL,
    document_id character varying(255),
    key character varying(255),
    name character varying(255),
    description text,
    task_class character varying(255),
    queue character varying(255),
    params text,
    schedule text,
    triggers text,
    has_triggers boolean,
    time_zone character varying(255),
    start_at bigint,
    end_at bigint,
    site character varying(255),
    enabled boolean,
    delete_after_run boolean,
    missed character varying(255),
    overlap character varying(255),
    next_run_at bigint,
    count_from bigint,
    last_run text,
    declared_enabled boolean,
    installation character varying(255),
    revision bigint,
    created_at timestamp(6) without time zone,
    updated_at timestamp(6) without time zone,
    published_at timestamp(6) without time zone,
    created_by_id integer,
    updated_by_id integer,
    locale character varying(255)
);
CREATE SEQUENCE public.task_manager_tasks_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.task_manager_tasks_id_seq OWNED BY public.task_manager_tasks.id;
CREATE TABLE public.task_manager_turns (
    id uuid NOT NULL,
    task_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.task_manager_workers (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    standing boolean NOT NULL,
    task_classes text NOT NULL,
    queues text,
    started_at bigint NOT NULL,
    expires_at bigint NOT NULL
);
ALTER TABLE ONLY public.task_manager_jobs ALTER COLUMN id SET DEFAULT nextval('public.task_manager_jobs_id_seq'::regclass);
ALTER TABLE ONLY public.task_manager_tasks ALTER COLUMN id SET DEFAULT nextval('public.task_manager_tasks_id_seq'::regclass);
INSERT INTO public.task_manager_claims VALUES ('01a2e7d3-3ce5-7519-87ce-668711b3af99', '01a2e7d3-3ca1-7357-bbab-bee795c67151', 'default', '00', '', '01a2e7d3-3ce0-702b-99d7-44da01c7bd86	app::work	0	1799185710304			{"hangsOn":"frozen","checkpoint":{"page":3}}	
01a2e7d3-3ce3-72c2-ba82-25629d302b34	app::once	0	1799185710307			{"hangsOn":"frozen"}	');
INSERT INTO public.task_manager_counts OVERRIDING SYSTEM VALUE VALUES (1, 0, 1799185680000, 'default', 'app::secretive', 'shop', 'succeeded', 1, 11);
INSERT INTO public.task_manager_counts OVERRIDING SYSTEM VALUE VALUES (2, 0, 1799185680000, 'default', 'app::once', NULL, 'failed', 1, 23);
INSERT INTO public.task_manager_counts OVERRIDING SYSTEM VALUE VALUES (3, 0, 1799185680000, 'default', 'app::work', NULL, 'cancelled', 1, 0);
INSERT INTO public.task_manager_facts VALUES ('installation', 'f1a9efdd-3932-4d64-84ae-43602dc4c8b7');
INSERT INTO public.task_manager_facts VALUES ('controls', '{"revision":0}');
INSERT INTO public.task_manager_facts VALUES ('format', '1');
INSERT INTO public.task_manager_facts VALUES ('runner:checked-at', '1799185711272');
INSERT INTO public.task_manager_jobs VALUES (1, '01a2e7d3-3cc7-7646-9ba6-3cc5d192fb63', 'app::secretive', 'default', 'succeeded', 'shop', '01a2e7d3-3cae-729d-aeb8-58ce11f8f413', 10001, 1, 1799185710279, 1799185710290, 1799185710291, 'vm:26579', '{"token":{"$secret":"v1:d621613550e07f3887761d3465ff08c3:ef94a11c4f903ac381:a0e8a825f3e405582a49c8e8594b88c9"},"text":"Gr\u00fc\u00dfe \ud83d\ude00"}', NULL, 'true', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.task_manager_jobs VALUES (2, '01a2e7d3-3ccd-7620-9a96-ad22fa7da2f1', 'app::once', 'default', 'failed', NULL, NULL, 0, 1, 1799185710285, 1799185710308, 1799185710309, 'vm:26579', '{"fails":true}', '{"errors":[{"attempt":1,"at":1799185710309,"message":"Told to fail","stack":"Error: Told to fail\n    at run"}]}', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.task_manager_jobs VALUES (3, '01a2e7d3-3cd1-73f2-bdc4-6254b4a4feee', 'app::work', 'default', 'cancelled', NULL, NULL, 0, 0, 7258118400000, NULL, 1799185710315, NULL, '{}', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.task_manager_queue VALUES ('01a2e7d3-3cd6-7106-8209-d1dceecedd06', 7258118400000, -5, 20, 'default', 'app::work', NULL, NULL, '0XGPMZPrz6f8MtuoFrmbGC63WeEZYVMTCv3EW7QKZDQ', '{"n":1}', '{"key":"key"}');
INSERT INTO public.task_manager_queue VALUES ('01a2e7d3-3cde-73ad-9295-8e524829e57f', 1799185710302, 0, 149, 'paused', 'app::secretive', NULL, NULL, NULL, '{"token":{"$secret":"v1:5e6533bf5bd727c4265c8ae07c124763:70949c8a529aadf5af:bbaa28eb2ad9bc7382bc6a0dafff72e0"},"text":"Gr\u00fc\u00dfe \ud83d\ude00"}', NULL);
INSERT INTO public.task_manager_queue_states VALUES ('paused', true, NULL);
INSERT INTO public.task_manager_reports VALUES ('01a2e7d3-3cd5-70df-b05f-b58f93b5c79d', '01a2e7d3-3ccd-7620-9a96-ad22fa7da2f1', 'start', '{"startedAt":1799185710306,"mustNotRepeat":true}');
INSERT INTO public.task_manager_reports VALUES ('01a2e7d3-3ce5-7519-87ce-668711b3af99', '01a2e7d3-3ce0-702b-99d7-44da01c7bd86', 'checkpoint', '{"checkpoint":{"page":3}}');
INSERT INTO public.task_manager_reports VALUES ('01a2e7d3-3ce5-7519-87ce-668711b3af99', '01a2e7d3-3ce3-72c2-ba82-25629d302b34', 'start', '{"startedAt":1799185710318,"mustNotRepeat":true}');
INSERT INTO public.task_manager_reports VALUES ('01a2e7d3-3ce5-7519-87ce-668711b3af99', '01a2e7d3-3ce0-702b-99d7-44da01c7bd86', 'progress', '{"startedAt":1799185710312}');
INSERT INTO public.task_manager_reports VALUES ('01a2e7d3-3ce5-7519-87ce-668711b3af99', '01a2e7d3-3ce3-72c2-ba82-25629d302b34', 'progress', '{"startedAt":1799185710319}');
INSERT INTO public.task_manager_tasks VALUES (2, '01a2e7d3-3cbb-762d-ba8b-28f8df5330c1', NULL, 'On new notes', NULL, 'app::work', 'default', '{}', NULL, '[{"contentType":"api::note.note","events":["create"],"filters":{"text":{"$eq":"New"}},"debounceMs":10}]', true, 'UTC', NULL, NULL, NULL, true, false, 'once', 'skip', NULL, NULL, NULL, NULL, 'f1a9efdd-3932-4d64-84ae-43602dc4c8b7', 1799185710267, '2027-01-05 21:48:30.267', '2027-01-05 21:48:30.267', '2027-01-05 21:48:30.267', NULL, NULL, NULL);
INSERT INTO public.task_manager_tasks VALUES (1, '01a2e7d3-3cae-729d-aeb8-58ce11f8f413', 'declared', 'declared', NULL, 'app::secretive', 'default', '{"token":{"$secret":"v1:d621613550e07f3887761d3465ff08c3:ef94a11c4f903ac381:a0e8a825f3e405582a49c8e8594b88c9"},"text":"Gr\u00fc\u00dfe \ud83d\ude00"}', '{"cron":"0 7 * * mon"}', '[]', false, 'Europe/Berlin', 7258118400000, NULL, 'shop', true, false, 'all', 'skip', 7258572000000, NULL, '{"jobId":"01a2e7d3-3cc7-7646-9ba6-3cc5d192fb63","state":"succeeded","startedAt":1799185710290,"finishedAt":1799185710291,"error":null,"earlier":[]}', true, 'f1a9efdd-3932-4d64-84ae-43602dc4c8b7', 1799185710254, '2027-01-05 21:48:30.256', '2027-01-05 21:48:30.283', '2027-01-05 21:48:30.256', NULL, NULL, NULL);
INSERT INTO public.task_manager_workers VALUES ('01a2e7d3-3ca1-7357-bbab-bee795c67151', 'vm:26579', true, '["app::once","app::ordered","app::secretive","app::work","core::alert","core::archive","core::backup","core::checksum","core::command","core::email","core::expireddocs","core::export","core::http","core::import","core::indexingdocs","core::notification","core::notify","core::orphans","core::preview","core::publish","core::regenerate","core::sitemail","core::unpublish"]', 'null', 1799185710257, 1799185713763);
SELECT pg_catalog.setval('public.task_manager_counts_id_seq', 3, true);
SELECT pg_catalog.setval('public.task_manager_jobs_id_seq', 3, true);
SELECT pg_catalog.setval('public.task_manager_search_id_seq', 1, false);
SELECT pg_catalog.setval('public.task_manager_tasks_id_seq', 2, true);
ALTER TABLE ONLY public.task_manager_checksums
    ADD CONSTRAINT task_manager_checksums_pkey PRIMARY KEY (file_hash);
ALTER TABLE ONLY public.task_manager_claims
    ADD CONSTRAINT task_manager_claims_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_counts
    ADD CONSTRAINT task_manager_counts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_facts
    ADD CONSTRAINT task_manager_facts_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.task_manager_file_parts
    ADD CONSTRAINT task_manager_file_parts_pkey PRIMARY KEY (file_id, start);
ALTER TABLE ONLY public.task_manager_files
    ADD CONSTRAINT task_manager_files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_jobs
    ADD CONSTRAINT task_manager_jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_queue
    ADD CONSTRAINT task_manager_queue_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_queue_states
    ADD CONSTRAINT task_manager_queue_states_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.task_manager_reports
    ADD CONSTRAINT task_manager_reports_pkey PRIMARY KEY (claim_id, job_id, kind);
ALTER TABLE ONLY public.task_manager_search
    ADD CONSTRAINT task_manager_search_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_tasks
    ADD CONSTRAINT task_manager_tasks_key UNIQUE (key);
ALTER TABLE ONLY public.task_manager_tasks
    ADD CONSTRAINT task_manager_tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_turns
    ADD CONSTRAINT task_manager_turns_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.task_manager_workers
    ADD CONSTRAINT task_manager_workers_pkey PRIMARY KEY (id);
CREATE INDEX task_manager_counts_age ON public.task_manager_counts USING btree (folds, minute_at);
CREATE INDEX task_manager_files_job ON public.task_manager_files USING btree (job_id);
CREATE INDEX task_manager_jobs_created_by_id_fk ON public.task_manager_jobs USING btree (created_by_id);
CREATE INDEX task_manager_jobs_documents_idx ON public.task_manager_jobs USING btree (document_id, locale, published_at);
CREATE INDEX task_manager_jobs_site ON public.task_manager_jobs USING btree (site, id) WHERE (site IS NOT NULL);
CREATE INDEX task_manager_jobs_state ON public.task_manager_jobs USING btree (state, id) WHERE ((state)::text <> 'succeeded'::text);
CREATE INDEX task_manager_jobs_task ON public.task_manager_jobs USING btree (task_id, id) WHERE (task_id IS NOT NULL);
CREATE INDEX task_manager_jobs_updated_by_id_fk ON public.task_manager_jobs USING btree (updated_by_id);
CREATE UNIQUE INDEX task_manager_queue_key ON public.task_manager_queue USING btree (key_hash) WHERE (key_hash IS NOT NULL);
CREATE INDEX task_manager_queue_order ON public.task_manager_queue USING btree (queue, task_class, priority_rank, run_at, id);
CREATE INDEX task_manager_queue_site ON public.task_manager_queue USING btree (site, run_at, priority_rank, id) WHERE (site IS NOT NULL);
CREATE INDEX task_manager_queue_task ON public.task_manager_queue USING btree (task_id, run_at, priority_rank, id) WHERE (task_id IS NOT NULL);
CREATE UNIQUE INDEX task_manager_search_entry ON public.task_manager_search USING btree (content_type, document_id, locale);
CREATE INDEX task_manager_search_full_text ON public.task_manager_search USING gin (words) WITH (gin_pending_list_limit='1024');
CREATE INDEX task_manager_tasks_created_by_id_fk ON public.task_manager_tasks USING btree (created_by_id);
CREATE INDEX task_manager_tasks_documents_idx ON public.task_manager_tasks USING btree (document_id, locale, published_at);
CREATE INDEX task_manager_tasks_due ON public.task_manager_tasks USING btree (next_run_at, id);
CREATE INDEX task_manager_tasks_triggers ON public.task_manager_tasks USING btree (has_triggers);
CREATE INDEX task_manager_tasks_updated_by_id_fk ON public.task_manager_tasks USING btree (updated_by_id);
CREATE INDEX task_manager_turns_task ON public.task_manager_turns USING btree (task_id);
ALTER TABLE ONLY public.task_manager_jobs
    ADD CONSTRAINT task_manager_jobs_created_by_id_fk FOREIGN KEY (created_by_id) REFERENCES public.admin_users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.task_manager_jobs
    ADD CONSTRAINT task_manager_jobs_updated_by_id_fk FOREIGN KEY (updated_by_id) REFERENCES public.admin_users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.task_manager_tasks
    ADD CONSTRAINT task_manager_tasks_created_by_id_fk FOREIGN KEY (created_by_id) REFERENCES public.admin_users(id) ON DELETE SET NULL;
ALTER TABLE ONLY public.task_manager_tasks
    ADD CONSTRAINT task_manager_tasks_updated_by_id_fk FOREIGN KEY (updated_by_id) REFERENCES public.admin_users(id) ON DELETE SET NULL;
