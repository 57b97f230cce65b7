import type { Knex } from 'knex';
import { type Columns, splitForStatements } from './columns';
import type { Dialect, Purpose } from './dialects/dialect';

/** A transaction that the calling code opened, and that we join. */
export interface CallerTransaction {
  trx: Knex.Transaction;
  onCommit(callback: () => void): void;
}

export interface Source {
  knex: Knex;
  schema: string | undefined;
  dialect: Dialect;
}

const IDS_PER_STATEMENT = 5000;

/** One connection, on which the store's functions run their SQL. */
export class Session {
  readonly dialect: Dialect;
  readonly #source: Source;
  readonly #connection: unknown;
  readonly #caller: CallerTransaction | undefined;
  #commitCallbacks: (() => void)[] | undefined;

  constructor(source: Source, connection: unknown, caller?: CallerTransaction) {
    this.dialect = source.dialect;
    this.#source = source;
    this.#connection = connection;
    this.#caller = caller;
  }

  /** The driver's own connection. */
  native<Connection>(): Connection {
    // By now the pool may have handed the connection to someone else.
    if (this.#caller?.trx.isCompleted()) {
      throw new Error('The transaction ended before Task Manager wrote to it: await the call.');
    }
    return this.#connection as Connection;
  }

  table(table: string): Knex.QueryBuilder {
    const { knex, schema } = this.#source;
    const query = knex(table).connection(this.native());
    return schema ? query.withSchema(schema) : query;
  }

  get schema(): Knex.SchemaBuilder {
    const { knex, schema } = this.#source;
    const builder = knex.schema.connection(this.native());
    return schema ? builder.withSchema(schema) : builder;
  }

  /** A table's name, for raw SQL. */
  name(table: string): string {
    const { knex, schema } = this.#source;
    const parts = schema ? [schema, table] : [table];
    return parts.map((part) => knex.client.wrapIdentifier(part)).join('.');
  }

  raw(text: string, values: readonly Knex.RawBinding[] = []): Knex.Raw {
    return this.#source.knex.raw(text, values);
  }

  async query<Row>(text: string, values: readonly Knex.RawBinding[] = []): Promise<Row[]> {
    return this.dialect.rowsOf(await this.raw(text, values).connection(this.native())) as Row[];
  }

  /** Inserts all items or none. */
  async insert<Item>(
    table: string,
    columns: Columns<Item>,
    items: Item[],
    jsonBytes: (item: Item) => number = () => 0,
  ): Promise<void> {
    const parts = splitForStatements(items, jsonBytes);
    const insertParts = async (): Promise<void> => {
      for (const part of parts) await this.dialect.insert(this, table, columns, part);
    };
    await (parts.length > 1 ? this.atomically(insertParts) : insertParts());
  }

  async deleteByIds(table: string, ids: (string | number)[]): Promise<void> {
    for (let start = 0; start < ids.length; start += IDS_PER_STATEMENT) {
      await this.dialect.deleteByIds(this, table, ids.slice(start, start + IDS_PER_STATEMENT));
    }
  }

  /** Runs `work` in the open transaction, or else in a new one. */
  async atomically<Result>(
    work: (sql: Session) => Promise<Result>,
    purpose: Purpose = 'write',
  ): Promise<Result> {
    if (this.#caller || this.#commitCallbacks) return work(this);
    const callbacks: (() => void)[] = (this.#commitCallbacks = []);
    let result: Result;
    try {
      await this.dialect.begin(this, purpose);
      result = await work(this);
      await this.dialect.end(this, 'commit');
    } catch (error) {
      // A rollback fails where the transaction is gone already; the first error says why.
      await this.dialect.end(this, 'rollback').catch(() => {});
      throw error;
    } finally {
      this.#commitCallbacks = undefined;
    }
    for (const callback of callbacks) callback();
    return result;
  }

  afterCommit(callback: () => void): void {
    if (this.#caller) this.#caller.onCommit(callback);
    else if (this.#commitCallbacks) this.#commitCallbacks.push(callback);
    else callback();
  }
}
