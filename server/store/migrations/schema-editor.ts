import type { Session } from '../session';

/** Text compares byte by byte everywhere: quickly, and with `Mail` another queue than `mail`. */
const COLUMN_TYPES = {
  postgres: {
    uuid: 'uuid',
    name: 'text collate "C"',
    text: 'text',
    serial: 'bigint generated always as identity',
  },
  mysql: {
    uuid: 'char(36) character set ascii collate ascii_bin',
    name: 'varchar(100)',
    text: 'longtext',
    serial: 'bigint auto_increment',
  },
  sqlite: { uuid: 'text', name: 'text', text: 'text', serial: 'integer' },
};

export interface Index {
  name: string;
  table: string;
  columns: string;
  unique?: boolean;
  /** Spares most inserts the index. MySQL has no such thing, and indexes every row. */
  where?: string;
}

/** DDL that is safe to repeat. */
export class SchemaEditor {
  readonly types: (typeof COLUMN_TYPES)['postgres'];

  constructor(private readonly sql: Session) {
    this.types = COLUMN_TYPES[sql.dialect.name];
  }

  async createTable(table: string, columns: string): Promise<void> {
    const options = this.#isMysql ? 'engine InnoDB character set utf8mb4 collate utf8mb4_bin' : '';
    await this.sql.query(
      `create table if not exists ${this.sql.name(table)} (${columns}) ${options}`,
    );
  }

  async createIndex({ name, table, columns, unique, where }: Index): Promise<void> {
    const create = `create ${unique ? 'unique' : ''} index`;
    const definition = `${name} on ${this.sql.name(table)} (${columns})`;
    if (!this.#isMysql) {
      await this.sql.query(
        `${create} if not exists ${definition} ${where ? `where ${where}` : ''}`,
      );
      return;
    }
    const existing = `show index from ${this.sql.name(table)} where key_name = ?`;
    if ((await this.sql.query(existing, [name])).length === 0) {
      await this.sql.query(`${create} ${definition}`);
    }
  }

  get #isMysql(): boolean {
    return this.sql.dialect.name === 'mysql';
  }
}
