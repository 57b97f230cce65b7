CREATE TABLE `task_manager_checksums` (
  `file_hash` varchar(255) NOT NULL,
  `sha256` varchar(100) NOT NULL,
  PRIMARY KEY (`file_hash`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `task_manager_claims` (
  `id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `worker_id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `queue` varchar(100) NOT NULL,
  `settled` longtext NOT NULL,
  `cancelled` longtext NOT NULL,
  `jobs` longtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_claims` VALUES
('01a2e7d3-5468-72f7-9f34-d062487c9283','01a2e7d3-542a-70c4-b173-7c9ce18e26af','default','00','','01a2e7d3-545d-75b6-bd58-8cb7792520da	app::work	0	1799185716317			{\"hangsOn\":\"frozen\",\"checkpoint\":{\"page\":3}}	\n01a2e7d3-545e-71a1-88fe-ccaf7c182304	app::once	0	1799185716318			{\"hangsOn\":\"frozen\"}	');
CREATE TABLE `task_manager_counts` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `folds` int(11) NOT NULL,
  `minute_at` bigint(20) NOT NULL,
  `queue` varchar(100) NOT NULL,
  `task_class` varchar(100) NOT NULL,
  `site` varchar(100) DEFAULT NULL,
  `state` varchar(100) NOT NULL,
  `jobs` bigint(20) NOT NULL,
  `waited_ms` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `task_manager_counts_age` (`folds`,`minute_at`)
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_counts` VALUES
(1,0,1799185680000,'default','app::secretive','shop','succeeded',1,11),
(2,0,1799185680000,'default','app::work',NULL,'cancelled',1,0),
(3,0,1799185680000,'default','app::once',NULL,'failed',1,21);
CREATE TABLE `task_manager_facts` (
  `name` varchar(100) NOT NULL,
  `value` longtext NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_facts` VALUES
('controls','{\"revision\":0}'),
('format','1'),
('installation','3f10a277-93fa-4b60-ae34-ec24db7b3ed7'),
('runner:checked-at','1799185717285');
CREATE TABLE `task_manager_file_parts` (
  `file_id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `start` bigint(20) NOT NULL,
  `bytes` mediumblob NOT NULL,
  PRIMARY KEY (`file_id`,`start`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `task_manager_files` (
  `id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `name` longtext NOT NULL,
  `size` bigint(20) NOT NULL,
  `job_id` char(36) CHARACTER SET ascii COLLATE ascii_bin DEFAULT NULL,
  `content_type` varchar(100) DEFAULT NULL,
  `site` varchar(100) DEFAULT NULL,
  `is_offered` tinyint(1) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `task_manager_files_job` (`job_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `task_manager_jobs` (
  `id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `document_id` varchar(255) DEFAULT NULL,
  `task_class` varchar(255) DEFAULT NULL,
  `queue` varchar(255) DEFAULT NULL,
  `state` varchar(255) DEFAULT NULL,
  `site` varchar(255) DEFAULT NULL,
  `task_id` varchar(255) DEFAULT NULL,
  `priority` int(11) DEFAULT NULL,
  `attempts` int(11) DEFAULT NULL,
  `run_at` bigint(20) DEFAULT NULL,
  `started_at` bigint(20) DEFAULT NULL,
  `finished_at` bigint(20) DEFAULT NULL,
  `worker` varchar(255) DEFAULT NULL,
  `params` longtext DEFAULT NULL,
  `notes` longtext DEFAULT NULL,
  `result` longtext DEFAULT NULL,
  `created_at` datetime(6) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  `published_at` datetime(6) DEFAULT NULL,
  `created_by_id` int(10) unsigned DEFAULT NULL,
  `updated_by_id` int(10) unsigned DEFAULT NULL,
  `locale` varchar(255) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `task_manager_jobs_documents_idx` (`document_id`,`locale`,`published_at`),
  KEY `task_manager_jobs_created_by_id_fk` (`created_by_id`),
  KEY `task_manager_jobs_updated_by_id_fk` (`updated_by_id`),
  KEY `task_manager_jobs_state` (`state`,`id`),
  KEY `task_manager_jobs_task` (`task_id`,`id`),
  KEY `task_manager_jobs_site` (`site`,`id`),
  CONSTRAINT `task_manager_jobs_created_by_id_fk` FOREIGN KEY (`created_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL,
  CONSTRAINT `task_manager_jobs_updated_by_id_fk` FOREIGN KEY (`updated_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL
) ENGINE=InnoDB AUTO_INCREMENT=4 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `task_manager_jobs` VALUES
(1,'01a2e7d3-544e-75c9-a24f-630cdbc625dd','app::secretive','default','succeeded','shop','01a2e7d3-543b-7453-930c-a50f004cfb75',10001,1,1799185716302,1799185716313,1799185716313,'vm:26647','{\"token\":{\"$secret\":\"v1:da0e31f710fe4919046d5ffdd366b466:a6de024c3f28caf114:d7cdfcd480e96d523b5df8bf89a4e0f3\"},\"text\":\"Gr\\u00fc\\u00dfe \\ud83d\\ude00\"}',NULL,'true',NULL,NULL,NULL,NULL,NULL,NULL),
(2,'01a2e7d3-5454-7376-87e5-7f9b4837bfa2','app::work','default','cancelled',NULL,NULL,0,0,7258118400000,NULL,1799185716324,NULL,'{}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL),
(3,'01a2e7d3-5452-720c-867d-1a358240a53e','app::once','default','failed',NULL,NULL,0,1,1799185716306,1799185716327,1799185716328,'vm:26647','{\"fails\":true}','{\"errors\":[{\"attempt\":1,\"at\":1799185716328,\"message\":\"Told to fail\",\"stack\":\"Error: Told to fail\\n    at run\"}]}',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE `task_manager_queue` (
  `id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `run_at` bigint(20) NOT NULL,
  `priority_rank` int(11) NOT NULL,
  `size` int(11) NOT NULL,
  `queue` varchar(100) NOT NULL,
  `task_class` varchar(100) NOT NULL,
  `site` varchar(100) DEFAULT NULL,
  `task_id` varchar(100) DEFAULT NULL,
  `key_hash` varchar(100) DEFAULT NULL,
  `params` longtext NOT NULL,
  `notes` longtext DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `task_manager_queue_key` (`key_hash`),
  KEY `task_manager_queue_order` (`queue`,`task_class`,`priority_rank`,`run_at`,`id`),
  KEY `task_manager_queue_task` (`task_id`,`run_at`,`priority_rank`,`id`),
  KEY `task_manager_queue_site` (`site`,`run_at`,`priority_rank`,`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_queue` VALUES
('01a2e7d3-5455-733a-a0d9-4ea36d1ed1fd',7258118400000,-5,20,'default','app::work',NULL,NULL,'0XGPMZPrz6f8MtuoFrmbGC63WeEZYVMTCv3EW7QKZDQ','{\"n\":1}','{\"key\":\"key\"}'),
('01a2e7d3-545c-7513-ba44-9a88471274d5',1799185716316,0,149,'paused','app::secretive',NULL,NULL,NULL,'{\"token\":{\"$secret\":\"v1:b980e4414f0cda58b869b85061501596:dc4ea66cd70a81d159:5e6ad194819963387ed64d3234a5f15b\"},\"text\":\"Gr\\u00fc\\u00dfe \\ud83d\\ude00\"}',NULL);
CREATE TABLE `task_manager_queue_states` (
  `name` varchar(100) NOT NULL,
  `paused` tinyint(1) NOT NULL DEFAULT 0,
  `recent_starts` longtext DEFAULT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_queue_states` VALUES
('paused',1,NULL);
CREATE TABLE `task_manager_reports` (
  `claim_id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `job_id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `kind` varchar(100) NOT NULL,
  `content` longtext NOT NULL,
  PRIMARY KEY (`claim_id`,`job_id`,`kind`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_reports` VALUES
('01a2e7d3-545b-76d3-a55e-640a07663e0d','01a2e7d3-5452-720c-867d-1a358240a53e','start','{\"startedAt\":1799185716326,\"mustNotRepeat\":true}'),
('01a2e7d3-5468-72f7-9f34-d062487c9283','01a2e7d3-545d-75b6-bd58-8cb7792520da','checkpoint','{\"checkpoint\":{\"page\":3}}'),
('01a2e7d3-5468-72f7-9f34-d062487c9283','01a2e7d3-545d-75b6-bd58-8cb7792520da','progress','{\"startedAt\":1799185716332}'),
('01a2e7d3-5468-72f7-9f34-d062487c9283','01a2e7d3-545e-71a1-88fe-ccaf7c182304','progress','{\"startedAt\":1799185716335}'),
('01a2e7d3-5468-72f7-9f34-d062487c9283','01a2e7d3-545e-71a1-88fe-ccaf7c182304','start','{\"startedAt\":1799185716335,\"mustNotRepeat\":true}');
CREATE TABLE `task_manager_search` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `content_type` varchar(100) NOT NULL,
  `document_id` varchar(255) NOT NULL,
  `locale` varchar(100) NOT NULL,
  `sites` longtext NOT NULL,
  `version` varchar(100) NOT NULL,
  `words` mediumtext DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `task_manager_search_entry` (`content_type`,`document_id`,`locale`),
  FULLTEXT KEY `task_manager_search_full_text` (`words`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `task_manager_tasks` (
  `id` int(10) unsigned NOT NULL AUTO_INCREMENT,
  `document_id` varchar(255) DEFAULT NULL,
  `key` varchar(255) DEFAULT NULL,
  `name` varchar(255) DEFAULT NULL,
  `description` longtext DEFAULT NULL,
  `task_class` varchar(255) DEFAULT NULL,
  `queue` varchar(255) DEFAULT NULL,
  `params` longtext DEFAULT NULL,
  `schedule` longtext DEFAULT NULL,
  `triggers` longtext DEFAULT NULL,
  `has_triggers` tinyint(1) DEFAULT NULL,
  `time_zone` varchar(255) DEFAULT NULL,
  `start_at` bigint(20) DEFAULT NULL,
  `end_at` bigint(20) DEFAULT NULL,
  `site` varchar(255) DEFAULT NULL,
  `enabled` tinyint(1) DEFAULT NULL,
  `delete_after_run` tinyint(1) DEFAULT NULL,
  `missed` varchar(255) DEFAULT NULL,
  `overlap` varchar(255) DEFAULT NULL,
  `next_run_at` bigint(20) DEFAULT NULL,
  `count_from` bigint(20) DEFAULT NULL,
  `last_run` longtext DEFAULT NULL,
  `declared_enabled` tinyint(1) DEFAULT NULL,
  `installation` varchar(255) DEFAULT NULL,
  `revision` bigint(20) DEFAULT NULL,
  `created_at` datetime(6) DEFAULT NULL,
  `updated_at` datetime(6) DEFAULT NULL,
  `published_at` datetime(6) DEFAULT NULL,
  `created_by_id` int(10) unsigned DEFAULT NULL,
  `updated_by_id` int(10) unsigned DEFAULT NULL,
  `locale` varchar(255) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `task_manager_tasks_key` (`key`),
  KEY `task_manager_tasks_due` (`next_run_at`,`id`),
  KEY `task_manager_tasks_triggers` (`has_triggers`),
  KEY `task_manager_tasks_documents_idx` (`document_id`,`locale`,`published_at`),
  KEY `task_manager_tasks_created_by_id_fk` (`created_by_id`),
  KEY `task_manager_tasks_updated_by_id_fk` (`updated_by_id`),
  CONSTRAINT `task_manager_tasks_created_by_id_fk` FOREIGN KEY (`created_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL,
  CONSTRAINT `task_manager_tasks_updated_by_id_fk` FOREIGN KEY (`updated_by_id`) REFERENCES `admin_users` (`id`) ON DELETE SET NULL
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
INSERT INTO `task_manager_tasks` VALUES
(1,'01a2e7d3-543b-7453-930c-a50f004cfb75','declared','declared',NULL,'app::secretive','default','{\"token\":{\"$secret\":\"v1:da0e31f710fe4919046d5ffdd366b466:a6de024c3f28caf114:d7cdfcd480e96d523b5df8bf89a4e0f3\"},\"text\":\"Gr\\u00fc\\u00dfe \\ud83d\\ude00\"}','{\"cron\":\"0 7 * * mon\"}','[]',0,'Europe/Berlin',7258118400000,NULL,'shop',1,0,'all','skip',7258572000000,NULL,'{\"jobId\":\"01a2e7d3-544e-75c9-a24f-630cdbc625dd\",\"state\":\"succeeded\",\"startedAt\":1799185716313,\"finishedAt\":1799185716313,\"error\":null,\"earlier\":[]}',1,'3f10a277-93fa-4b60-ae34-ec24db7b3ed7',1799185716283,'2027-01-05 21:48:36.285000','2027-01-05 21:48:36.304000','2027-01-05 21:48:36.285000',NULL,NULL,NULL),
(2,'01a2e7d3-5444-7628-94e7-4b863fac4be7',NULL,'On new notes',NULL,'app::work','default','{}',NULL,'[{\"contentType\":\"api::note.note\",\"events\":[\"create\"],\"filters\":{\"text\":{\"$eq\":\"New\"}},\"debounceMs\":10}]',1,'UTC',NULL,NULL,NULL,1,0,'once','skip',NULL,NULL,NULL,NULL,'3f10a277-93fa-4b60-ae34-ec24db7b3ed7',1799185716292,'2027-01-05 21:48:36.294000','2027-01-05 21:48:36.294000','2027-01-05 21:48:36.294000',NULL,NULL,NULL);
CREATE TABLE `task_manager_turns` (
  `id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `task_id` varchar(100) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `task_manager_turns_task` (`task_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
CREATE TABLE `task_manager_workers` (
  `id` char(36) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `name` varchar(100) NOT NULL,
  `standing` tinyint(1) NOT NULL,
  `task_classes` longtext NOT NULL,
  `queues` longtext DEFAULT NULL,
  `started_at` bigint(20) NOT NULL,
  `expires_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
INSERT INTO `task_manager_workers` VALUES
('01a2e7d3-542a-70c4-b173-7c9ce18e26af','vm:26647',1,'[\"app::once\",\"app::ordered\",\"app::secretive\",\"app::work\",\"core::alert\",\"core::archive\",\"core::backup\",\"core::checksum\",\"core::command\",\"core::email\",\"core::expireddocs\",\"core::export\",\"core::http\",\"core::import\",\"core::indexingdocs\",\"core::notification\",\"core::notify\",\"core::orphans\",\"core::preview\",\"core::publish\",\"core::regenerate\",\"core::sitemail\",\"core::unpublish\"]','null',1799185716272,1799185719779);
