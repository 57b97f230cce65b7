CREATE TABLE "task_manager_tasks" (`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL, `document_id` varchar(255) NULL, `key` varchar(255) NULL, `name` varchar(255) NULL, `description` text NULL, `task_class` varchar(255) NULL, `queue` varchar(255) NULL, `params` text NULL, `schedule` text NULL, `triggers` text NULL, `has_triggers` boolean NULL, `time_zone` varchar(255) NULL, `start_at` bigint NULL, `end_at` bigint NULL, `site` varchar(255) NULL, `enabled` boolean NULL, `delete_after_run` boolean NULL, `missed` varchar(255) NULL, `overlap` varchar(255) NULL, `next_run_at` bigint NULL, `count_from` bigint NULL, `last_run` text NULL, `declared_enabled` boolean NULL, `installation` varchar(255) NULL, `revision` bigint NULL, `created_at` datetime NULL, `updated_at` datetime NULL, `published_at` datetime NULL, `created_by_id` integer NULL, `updated_by_id` integer NULL, `locale` varchar(255) NULL, CONSTRAINT `task_manager_tasks_created_by_id_fk` FOREIGN KEY (`created_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL, CONSTRAINT `task_manager_tasks_updated_by_id_fk` FOREIGN KEY (`updated_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL, CONSTRAINT `task_manager_tasks_created_by_id_fk` FOREIGN KEY (`created_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL, CONSTRAINT `task_manager_tasks_updated_by_id_fk` FOREIGN KEY (`updated_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL);
CREATE UNIQUE INDEX `task_manager_tasks_key` on `task_manager_tasks` (`key`);
CREATE INDEX `task_manager_tasks_due` on `task_manager_tasks` (`next_run_at`, `id`);
CREATE INDEX `task_manager_tasks_triggers` on `task_manager_tasks` (`has_triggers`);
CREATE INDEX `task_manager_tasks_documents_idx` on `task_manager_tasks` (`document_id`, `locale`, `published_at`);
CREATE INDEX `task_manager_tasks_created_by_id_fk` on `task_manager_tasks` (`created_by_id`);
CREATE INDEX `task_manager_tasks_updated_by_id_fk` on `task_manager_tasks` (`updated_by_id`);
CREATE TABLE "task_manager_jobs" (`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL, `document_id` varchar(255) NULL, `task_class` varchar(255) NULL, `queue` varchar(255) NULL, `state` varchar(255) NULL, `site` varchar(255) NULL, `task_id` varchar(255) NULL, `priority` integer NULL, `attempts` integer NULL, `run_at` bigint NULL, `started_at` bigint NULL, `finished_at` bigint NULL, `worker` varchar(255) NULL, `params` text NULL, `notes` text NULL, `result` text NULL, `created_at` datetime NULL, `updated_at` datetime NULL, `published_at` datetime NULL, `created_by_id` integer NULL, `updated_by_id` integer NULL, `locale` varchar(255) NULL, CONSTRAINT `task_manager_jobs_created_by_id_fk` FOREIGN KEY (`created_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL, CONSTRAINT `task_manager_jobs_updated_by_id_fk` FOREIGN KEY (`updated_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL, CONSTRAINT `task_manager_jobs_created_by_id_fk` FOREIGN KEY (`created_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL, CONSTRAINT `task_manager_jobs_updated_by_id_fk` FOREIGN KEY (`updated_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL);
CREATE INDEX `task_manager_jobs_documents_idx` on `task_manager_jobs` (`document_id`, `locale`, `published_at`);
CREATE INDEX `task_manager_jobs_created_by_id_fk` on `task_manager_jobs` (`created_by_id`);
CREATE INDEX `task_manager_jobs_updated_by_id_fk` on `task_manager_jobs` (`updated_by_id`);
CREATE TABLE `task_manager_facts` (name text primary key, value text not null);
CREATE TABLE `task_manager_queue` (id text primary key, run_at bigint not null, priority_rank int not null,
     size int not null, queue text not null, task_class text not null, site text,
     task_id text, key_hash text, params text not null, notes text);
CREATE TABLE `task_manager_claims` (id text primary key, worker_id text not null, queue text not null,
     settled text not null, cancelled text not null, jobs text not null);
CREATE TABLE `task_manager_reports` (claim_id text not null, job_id text not null, kind text not null,
     content text not null, primary key (claim_id, job_id, kind));
CREATE TABLE `task_manager_turns` (id text primary key, task_id text not null);
CREATE TABLE `task_manager_workers` (id text primary key, name text not null, standing boolean not null,
     task_classes text not null, queues text, started_at bigint not null,
     expires_at bigint not null);
CREATE TABLE `task_manager_queue_states` (name text primary key, paused boolean not null default false, recent_starts text);
CREATE TABLE `task_manager_counts` (id integer primary key, folds int not null, minute_at bigint not null,
     queue text not null, task_class text not null, site text, state text not null,
     jobs bigint not null, waited_ms bigint not null);
CREATE INDEX task_manager_queue_order on `task_manager_queue` (queue, task_class, priority_rank, run_at, id) ;
CREATE UNIQUE INDEX task_manager_queue_key on `task_manager_queue` (key_hash) where key_hash is not null;
CREATE INDEX task_manager_queue_task on `task_manager_queue` (task_id, run_at, priority_rank, id) where task_id is not null;
CREATE INDEX task_manager_queue_site on `task_manager_queue` (site, run_at, priority_rank, id) where site is not null;
CREATE INDEX task_manager_turns_task on `task_manager_turns` (task_id) ;
CREATE INDEX task_manager_counts_age on `task_manager_counts` (folds, minute_at) ;
CREATE INDEX task_manager_jobs_state on `task_manager_jobs` (state, id) where state <> 'succeeded';
CREATE INDEX task_manager_jobs_task on `task_manager_jobs` (task_id, id) where task_id is not null;
CREATE INDEX task_manager_jobs_site on `task_manager_jobs` (site, id) where site is not null;
CREATE TABLE `task_manager_checksums` (file_hash varchar(255) primary key, sha256 text not null);
CREATE TABLE `task_manager_files` (id text primary key, name text not null, size bigint not null, job_id text,
     content_type text, site text, is_offered boolean not null, created_at bigint not null);
CREATE INDEX task_manager_files_job on `task_manager_files` (job_id) ;
CREATE TABLE `task_manager_file_parts` (file_id text not null, start bigint not null, bytes blob not null,
     primary key (file_id, start));
CREATE TABLE `task_manager_search` (id integer primary key, content_type text not null, document_id varchar(255) not null,
     locale text not null, sites text not null, version text not null);
CREATE UNIQUE INDEX task_manager_search_entry on `task_manager_search` (content_type, document_id, locale) ;
CREATE VIRTUAL TABLE task_manager_search_words
      using fts5(words, content = '', contentless_delete = 1, tokenize = ascii);
insert into task_manager_tasks values (1,'01a2e7d3-2b0c-70ab-96a0-6bbe7e7cf9d2','declared','declared',NULL,'app::secretive','default','{"token":{"$secret":"v1:beec2af3ae2038f6356bb01725e00d0e:55e3ce1b757593ac74:5452e94a5fda4685a065d9ae52f672a8"},"text":"Gr\u00fc\u00dfe \ud83d\ude00"}','{"cron":"0 7 * * mon"}','[]',0,'Europe/Berlin',7258118400000,NULL,'shop',1,0,'all','skip',7258572000000,NULL,'{"jobId":"01a2e7d3-2b1c-73a8-bdc9-285dc24ec1b8","state":"succeeded","startedAt":1799185705764,"finishedAt":1799185705765,"error":null,"earlier":[]}',1,'a64a838a-9a86-4993-9350-a6a211929b4d',1799185705740,1799185705742,1799185705757,1799185705742,NULL,NULL,NULL);
insert into task_manager_tasks values (2,'01a2e7d3-2b14-70d5-b743-3e9cb6b064a5',NULL,'On new notes',NULL,'app::work','default','{}',NULL,'[{"contentType":"api::note.note","events":["create"],"filters":{"text":{"$eq":"New"}},"debounceMs":10}]',1,'UTC',NULL,NULL,NULL,1,0,'once','skip',NULL,NULL,NULL,NULL,'a64a838a-9a86-4993-9350-a6a211929b4d',1799185705748,1799185705749,1799185705749,1799185705749,NULL,NULL,NULL);
insert into task_manager_jobs values (1,'01a2e7d3-2b1c-73a8-bdc9-285dc24ec1b8','app::secretive','default','succeeded','shop','01a2e7d3-2b0c-70ab-96a0-6bbe7e7cf9d2',10001,1,1799185705756,1799185705764,1799185705765,'vm:26545','{"token":{"$secret":"v1:beec2af3ae2038f6356bb01725e00d0e:55e3ce1b757593ac74:5452e94a5fda4685a065d9ae52f672a8"},"text":"Gr\u00fc\u00dfe \ud83d\ude00"}',NULL,'true',NULL,NULL,NULL,NULL,NULL,NULL);
insert into task_manager_jobs values (2,'01a2e7d3-2b25-7700-af8c-fff6f9c91a81','app::once','default','failed',NULL,NULL,0,1,1799185705765,1799185705778,1799185705779,'vm:26545','{"fails":true}','{"errors":[{"attempt":1,"at":1799185705779,"message":"Told to fail","stack":"Error: Told to fail\n    at run"}]}',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
insert into task_manager_jobs values (3,'01a2e7d3-2b2f-75b9-9550-ec963a5a6b16','app::work','default','cancelled',NULL,NULL,0,0,7258118400000,NULL,1799185705798,NULL,'{}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
insert into task_manager_facts values ('installation','a64a838a-9a86-4993-9350-a6a211929b4d');
insert into task_manager_facts values ('controls','{"revision":0}');
insert into task_manager_facts values ('format','1');
insert into task_manager_facts values ('runner:checked-at','1799185706731');
insert into task_manager_queue values ('01a2e7d3-2b34-70a1-a51d-dea5434f9429',7258118400000,-5,20,'default','app::work',NULL,NULL,'0XGPMZPrz6f8MtuoFrmbGC63WeEZYVMTCv3EW7QKZDQ','{"n":1}','{"key":"key"}');
insert into task_manager_queue values ('01a2e7d3-2b39-75bc-afb6-1b78b1e8b80c',1799185705785,0,149,'paused','app::secretive',NULL,NULL,NULL,'{"token":{"$secret":"v1:38de536dcbc55e0db6c4893c18b560ca:6a7eb73791715bd79e:baf2e6463c8d57c87f9d2e1397180d77"},"text":"Gr\u00fc\u00dfe \ud83d\ude00"}',NULL);
insert into task_manager_claims values ('01a2e7d3-2b3e-7695-b94f-6da5b3f9de13','01a2e7d3-2af9-7437-92c3-6b9cd2000e9d','default','','','01a2e7d3-2b3c-7548-82c3-79dbe6f8e9fe	app::work	0	1799185705788			{"hangsOn":"frozen","checkpoint":{"page":3}}	');
insert into task_manager_claims values ('01a2e7d3-2b43-7525-bc7f-8334a63206fe','01a2e7d3-2af9-7437-92c3-6b9cd2000e9d','default','0','','01a2e7d3-2b42-769c-b5bd-1bb20187bee7	app::once	0	1799185705794			{"hangsOn":"frozen"}	');
insert into task_manager_reports values ('01a2e7d3-2b2c-74e4-9aea-3863027023ab','01a2e7d3-2b25-7700-af8c-fff6f9c91a81','start','{"startedAt":1799185705777,"mustNotRepeat":true}');
insert into task_manager_reports values ('01a2e7d3-2b3e-7695-b94f-6da5b3f9de13','01a2e7d3-2b3c-7548-82c3-79dbe6f8e9fe','checkpoint','{"checkpoint":{"page":3}}');
insert into task_manager_reports values ('01a2e7d3-2b43-7525-bc7f-8334a63206fe','01a2e7d3-2b42-769c-b5bd-1bb20187bee7','start','{"startedAt":1799185705799,"mustNotRepeat":true}');
insert into task_manager_reports values ('01a2e7d3-2b3e-7695-b94f-6da5b3f9de13','01a2e7d3-2b3c-7548-82c3-79dbe6f8e9fe','progress','{"startedAt":1799185705791}');
insert into task_manager_reports values ('01a2e7d3-2b43-7525-bc7f-8334a63206fe','01a2e7d3-2b42-769c-b5bd-1bb20187bee7','progress','{"startedAt":1799185705800}');
insert into task_manager_workers values ('01a2e7d3-2af9-7437-92c3-6b9cd2000e9d','vm:26545',1,'["app::once","app::ordered","app::secretive","app::work","core::alert","core::archive","core::backup","core::checksum","core::command","core::email","core::expireddocs","core::export","core::http","core::import","core::indexingdocs","core::notification","core::notify","core::orphans","core::preview","core::publish","core::regenerate","core::sitemail","core::unpublish"]','null',1799185705724,1799185709228);
insert into task_manager_queue_states values ('paused',1,NULL);
insert into task_manager_counts values (1,0,1799185680000,'default','app::secretive','shop','succeeded',1,8);
insert into task_manager_counts values (2,0,1799185680000,'default','app::once',NULL,'failed',1,13);
insert into task_manager_counts values (3,0,1799185680000,'default','app::work',NULL,'cancelled',1,0);
