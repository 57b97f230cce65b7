import type { Knex } from 'knex';
import type { Session } from '../session';

export type Condition = (query: Knex.QueryBuilder) => void;

/**
 * A search of a table that may hold millions of rows, and has few indexes because each one slows
 * every job. It names the index ranges to walk, so that its cost does not depend on the planner.
 */
export interface Search {
  table: string;
  /** Ends with `id`. */
  order: string[];
  direction: 'asc' | 'desc';
  /** Ranges that do not overlap, each of which an index holds in that order. */
  walks: Condition[];
  /** What no index helps with, by the column that it reads. */
  sieve: Record<string, Condition>;
}

/** Without limits a search is exact, whatever that takes. */
export interface Limits {
  /** Counting stops here. */
  maxTotal?: number;
  /** The rows that may be walked to find those that pass the sieve. */
  maxWalked?: number;
}

export interface Range {
  offset: number;
  limit: number;
}

export interface Found<Id> {
  ids: Id[];
  total: number;
  /** There are more than `total`. */
  isCapped: boolean;
  /** Rows were left unread, and some of them may match. */
  isPartial: boolean;
}

/** SQLite unites 500 selects at most, and planning is slow long before that. */
export const MAX_WALKS = 100;

export async function runSearch<Id>(
  sql: Session,
  search: Search,
  range: Range,
  { maxTotal, maxWalked }: Limits,
): Promise<Found<Id>> {
  const isSieved = Object.keys(search.sieve).length > 0;
  const depth = isSieved && maxWalked ? Math.ceil(maxWalked / search.walks.length) : undefined;
  const walker = new Walker(sql, search, depth);

  const limit = Math.min(range.limit, (maxTotal ?? Infinity) - range.offset);
  const ids = await walker.ids<Id>({ ...range, limit });
  const isLastPage = ids.length < limit && (ids.length > 0 || range.offset === 0);
  const found = isLastPage ? range.offset + ids.length : await walker.count(maxTotal);
  const isCapped = found > (maxTotal ?? Infinity);
  const isPartial = !isCapped && (await walker.leavesRows());
  return { ids, total: isCapped ? maxTotal! : found, isCapped, isPartial };
}

/** Asks about all walks of a search in one statement. */
export class Walker {
  constructor(
    private readonly sql: Session,
    private readonly search: Search,
    /** How far each walk goes. */
    private readonly depth?: number,
  ) {}

  async ids<Id>({ offset, limit }: Range): Promise<Id[]> {
    if (limit <= 0 || this.search.walks.length === 0) return [];
    const firsts = this.#unite((walk) => this.#ordered(this.#matches(walk)).limit(offset + limit));
    return this.#ordered(firsts).offset(offset).limit(limit).pluck('id');
  }

  /** Up to one more than `max`. */
  async count(max: number | undefined): Promise<number> {
    if (this.search.walks.length === 0) return 0;
    const matches =
      max === undefined
        ? this.#unite((walk) => this.#matches(walk))
        : this.#unite((walk) => this.#ordered(this.#matches(walk)).limit(max + 1)).limit(max + 1);
    return Number((await this.#from(matches).count({ total: '*' }))[0].total);
  }

  async leavesRows(): Promise<boolean> {
    const { depth, search } = this;
    if (depth === undefined || search.walks.length === 0) return false;
    const beyond = this.#unite((walk) => this.#walk(walk).offset(depth).limit(1));
    return (await beyond.first('id')) !== undefined;
  }

  #walk(walk: Condition): Knex.QueryBuilder {
    const { table, order } = this.search;
    return this.#ordered(this.sql.table(table).modify(walk).select(order));
  }

  #matches(walk: Condition): Knex.QueryBuilder {
    const { table, order, sieve } = this.search;
    const unordered = Object.keys(sieve).filter((column) => !order.includes(column));
    const rows =
      this.depth === undefined
        ? this.sql.table(table).modify(walk)
        : this.#from(this.#walk(walk).select(unordered).limit(this.depth));
    for (const condition of Object.values(sieve)) condition(rows);
    return rows.select(order);
  }

  #unite(part: (walk: Condition) => Knex.QueryBuilder): Knex.QueryBuilder {
    const [first, ...others] = this.search.walks.map((walk) => this.#from(part(walk)));
    return this.#from(first!.unionAll(others));
  }

  #ordered(query: Knex.QueryBuilder): Knex.QueryBuilder {
    const { order, direction } = this.search;
    return query.orderBy(order.map((column) => ({ column, order: direction })));
  }

  #from(query: Knex.QueryBuilder): Knex.QueryBuilder {
    return this.sql.table(this.search.table).from(query.as('part'));
  }
}
