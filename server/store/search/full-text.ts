import type { Knex } from 'knex';
import type { Session } from '../session';
import { SEARCH, SEARCH_WORDS } from '../tables';

/** A word of letters and digits only, so that it means nothing in any query language. */
export interface Term {
  word: string;
  isPrefix: boolean;
}

/** All that differs between the databases' full-text engines. */
interface FullText {
  /** Safe to repeat. */
  create(sql: Session): Promise<void>;
  /** What an entry's row holds beside its key. */
  columns(words: string[]): { words?: string };
  /** For an index that lies outside the row. */
  write?(sql: Session, id: number, words: string[]): Promise<void>;
  remove?(sql: Session, ids: number[]): Promise<void>;
  /** The rows that have every term, each with its `score`. */
  matching(sql: Session, terms: Term[]): Knex.QueryBuilder;
}

const INDEX = 'task_manager_search_full_text';

const sqlite: FullText = {
  async create(sql) {
    await sql.query(`create virtual table if not exists ${SEARCH_WORDS}
      using fts5(words, content = '', contentless_delete = 1, tokenize = ascii)`);
  },
  columns: () => ({}),
  async write(sql, id, words) {
    const replace = `insert or replace into ${SEARCH_WORDS} (rowid, words) values (?, ?)`;
    await sql.query(replace, [id, words.join(' ')]);
  },
  remove: (sql, ids) => sql.table(SEARCH_WORDS).whereIn('rowid', ids).delete(),
  matching: (sql, terms) =>
    sql
      .table(SEARCH_WORDS)
      // A cross join keeps the planner from starting at the other table.
      .joinRaw(`cross join ${SEARCH} on id = ${SEARCH_WORDS}.rowid`)
      .select(sql.raw(`-bm25(${SEARCH_WORDS}) as score`))
      .whereRaw(`${SEARCH_WORDS} match ?`, [
        terms.map(({ word, isPrefix }) => `"${word}"${isPrefix ? '*' : ''}`).join(' '),
      ])
      .orderBy(`${SEARCH_WORDS}.rowid`, 'desc'),
};

const postgres: FullText = {
  async create(sql) {
    await sql.query(`alter table ${sql.name(SEARCH)} add column if not exists words tsvector`);
    // Every search reads the list of pending entries in full, so it is kept short.
    await sql.query(`create index if not exists ${INDEX} on ${sql.name(SEARCH)}
      using gin (words) with (gin_pending_list_limit = 1024)`);
  },
  columns: (words) => ({ words: words.map((word, at) => `${word}:${at + 1}`).join(' ') }),
  matching(sql, terms) {
    const query = terms.map(({ word, isPrefix }) => `${word}${isPrefix ? ':*' : ''}`).join('&');
    return sql
      .table(SEARCH)
      .select(sql.raw('ts_rank(words, ?::tsquery, 1) as score', [query]))
      .whereRaw('words @@ ?::tsquery', [query]);
  },
};

const mysql: FullText = {
  async create(sql) {
    if (await sql.schema.hasColumn(SEARCH, 'words')) return;
    await sql.query(
      `alter table ${sql.name(SEARCH)} add column words mediumtext, add fulltext ${INDEX} (words)`,
    );
  },
  columns: (words) => ({ words: words.join(' ') }),
  matching(sql, terms) {
    const query = terms.map(({ word, isPrefix }) => `+${word}${isPrefix ? '*' : ''}`).join(' ');
    const match = 'match (words) against (? in boolean mode)';
    return sql
      .table(SEARCH)
      .select(sql.raw(`${match} as score`, [query]))
      .whereRaw(match, [query]);
  },
};

export const fullTextOf = (sql: Session): FullText =>
  ({ sqlite, postgres, mysql })[sql.dialect.name];
