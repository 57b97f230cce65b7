/** The tables of the two content types: Strapi makes them, and they travel with an export. */
export const TASKS = 'task_manager_tasks';
export const RECORDS = 'task_manager_jobs';

/** Our own tables: they stay behind, so that a copy of the site does not run its jobs again. */
export const QUEUE = 'task_manager_queue';
export const CLAIMS = 'task_manager_claims';
export const REPORTS = 'task_manager_reports';
export const TURNS = 'task_manager_turns';
export const WORKERS = 'task_manager_workers';
export const QUEUE_STATES = 'task_manager_queue_states';
export const COUNTS = 'task_manager_counts';
export const FACTS = 'task_manager_facts';
export const CHECKSUMS = 'task_manager_checksums';
export const FILES = 'task_manager_files';
export const FILE_PARTS = 'task_manager_file_parts';
export const SEARCH = 'task_manager_search';
/** SQLite only, where a full-text index is a table of its own. */
export const SEARCH_WORDS = 'task_manager_search_words';

export const QUEUE_ORDER_INDEX = 'task_manager_queue_order';
