import type { Knex } from 'knex';
import type { ClaimRequest, NewClaim } from '../claiming';
import type { Columns } from '../columns';
import type { Work } from '../database';
import type { Session } from '../session';

/** Of a transaction. All reads of a snapshot see the same moment. */
export type Purpose = keyof typeof ISOLATION;
export const ISOLATION = { write: 'read committed', snapshot: 'repeatable read' };

/** All that differs between databases. */
export interface Dialect {
  readonly name: 'postgres' | 'mysql' | 'sqlite';
  readonly isServer: boolean;
  /** SQL for the database's clock, in epoch milliseconds. */
  readonly now: string;

  rowsOf(response: unknown): unknown[];
  /** Wraps each use of a pooled connection, and leaves it as it was found. */
  borrow<Result>(sql: Session, work: Work<Result>): Promise<Result>;
  /** Begins a transaction that a frozen process cannot keep open. */
  begin(sql: Session, purpose: Purpose): Promise<void>;
  end(sql: Session, how: 'commit' | 'rollback'): Promise<void>;
  /** Whether the whole transaction was undone, and is worth trying again. */
  isConflict(error: unknown): boolean;
  lockRows(query: Knex.QueryBuilder, locked: 'wait' | 'skip'): Knex.QueryBuilder;
  /** Tells these tables from a copy of them that was restored from a dump. */
  place(sql: Session): Promise<string>;
  /** Runs `work` while no other process migrates. */
  migrating(sql: Session, work: Work<void>): Promise<void>;

  /** One atomic statement. */
  insert<Item>(sql: Session, table: string, columns: Columns<Item>, items: Item[]): Promise<void>;
  deleteByIds(sql: Session, table: string, ids: (string | number)[]): Promise<void>;
  /**
   * Selects `queue, task_class, priority_rank, run_at` for the first job of each lane, at a cost
   * that does not grow with the jobs behind it, and adds the rows of `also`.
   */
  selectLaneHeads<Row>(sql: Session, also: string): Promise<Row[]>;
  /** The queue table, in a FROM clause that must walk the order index. */
  queueInOrder(sql: Session): string;

  /** A faster way to do what `claiming.take` does. It gives the claim's packed jobs. */
  claim?(sql: Session, request: ClaimRequest): Promise<string | undefined>;
  /** What `claiming.takeNew` does, where one statement can do it. */
  claimNew?(sql: Session, claim: NewClaim, packed: string): Promise<boolean>;
  /** Hints between processes. They may be lost. */
  notices?: {
    send(sql: Session, notice: string): Promise<void>;
    listen(sql: Session, listener: (notice: string) => void): Promise<void>;
  };
}
