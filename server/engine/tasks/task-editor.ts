import { isDeepStrictEqual } from 'node:util';
import * as heldJobs from '../../store/held-jobs';
import type { Session } from '../../store/session';
import type { StoredTask, TaskDefinition } from '../../store/stored-task';
import * as tasks from '../../store/tasks';
import type { Registry } from '../classes/registry';
import { InputError, UnknownTaskError } from '../input-error';
import type { Ledger } from '../jobs/ledger';
import { newId } from '../new-id';
import type { Surroundings } from '../surroundings';
import { findSpent, forgetSpent } from './spent';
import { timingAfterEdit } from './timing';

/** A definition whose parameters have yet to be checked against their class. */
export type TaskDraft = Omit<TaskDefinition, 'params'> & { params: unknown };

/** The task was edited after it was read. */
export class StaleEditError extends Error {
  override message = 'Someone else has saved this task meanwhile';
}

type DeleteListener = (sql: Session, task: StoredTask) => Promise<void>;

/** Every write to a task's definition. */
export class TaskEditor {
  readonly #deleteListeners: DeleteListener[] = [];

  constructor(
    private readonly around: Surroundings,
    private readonly registry: Registry,
    private readonly ledger: Ledger,
    /** Called within the write, and again once it is committed. */
    private readonly onTriggersChange: () => void,
  ) {}

  /** The listener is awaited in the transaction that deletes a task. */
  onDelete(listener: DeleteListener): void {
    this.#deleteListeners.push(listener);
  }

  /** Creates the task, or brings the one with its key in line with what the code says. */
  declare(draft: TaskDraft): Promise<StoredTask> {
    const definition = this.#define(draft);
    const { key, enabled: declaredEnabled } = definition;
    if (key === null) return this.create(draft);

    return this.around.database.transaction(async (sql) => {
      // Locking a row that does not exist would lock a gap on MySQL, and so deadlock two boots.
      let previous = (await tasks.find(sql, { key })) && (await tasks.lock(sql, { key }));
      if (!previous) {
        const task = { ...this.#compose(undefined, definition), declaredEnabled };
        const spentId = await findSpent(sql, definition);
        if (spentId) return { ...task, documentId: spentId, nextRunAt: null };
        previous = await this.#add(sql, task);
      }
      if (previous.key !== key) throw keyInUse(previous);
      // A run that came with a copy of the database is held, and would block all further ones.
      if (previous.held) await this.ledger.cancelTurns(sql, previous);

      const { parameters } = this.registry.get(definition.taskClass);
      const task = this.#compose(previous, {
        ...definition,
        params: parameters.isSame(previous.params, definition.params)
          ? previous.params
          : definition.params,
        // An admin's choice stands until the code changes its own.
        enabled: previous.declaredEnabled === declaredEnabled ? previous.enabled : declaredEnabled,
      });
      return this.#save(sql, previous, { ...task, declaredEnabled, imported: false, held: false });
    });
  }

  create(draft: TaskDraft): Promise<StoredTask> {
    const task = this.#compose(undefined, this.#define(draft));
    return this.around.database.transaction(async (sql) => {
      const stored = await this.#add(sql, task);
      if (stored.documentId !== task.documentId) throw keyInUse(stored);
      return stored;
    });
  }

  /** With a `revision`, only if the task is still at that one. */
  update(documentId: string, changes: Partial<TaskDraft>, revision?: number): Promise<StoredTask> {
    return this.around.database.transaction(async (sql) => {
      const previous = await tasks.lock(sql, { documentId });
      if (!previous) throw new UnknownTaskError(documentId);
      if (revision !== undefined && revision !== previous.revision) throw new StaleEditError();
      const holder = changes.key ? await tasks.find(sql, { key: changes.key }) : undefined;
      if (holder && holder.documentId !== documentId) throw keyInUse(holder);

      const draft = { ...previous, ...changes };
      const keepsParams = !('params' in changes) && draft.taskClass === previous.taskClass;
      const definition = keepsParams
        ? { ...draft, params: previous.params }
        : this.#define({ ...draft, params: changes.params ?? {} });
      return this.#save(sql, previous, this.#compose(previous, definition));
    });
  }

  /** Gives the task that was deleted, if there was one. */
  delete(ref: tasks.TaskRef): Promise<StoredTask | undefined> {
    return this.around.database.transaction(async (sql) => {
      if ('key' in ref) await forgetSpent(sql, ref.key);
      const task = await tasks.lock(sql, ref);
      if (!task) return undefined;
      await tasks.remove(sql, task.documentId);
      await this.ledger.cancelWaiting(sql, task);
      for (const listener of this.#deleteListeners) await listener(sql, task);
      this.#announce(sql, task.triggers.length > 0);
      return task;
    });
  }

  /** Releases the held jobs too. Gives the number of tasks. */
  releaseHeld(): Promise<number> {
    return this.around.database.transaction(async (sql) => {
      await heldJobs.release(sql);
      this.around.signals.afterCommit(sql, 'jobs');
      this.#announce(sql, true);
      return tasks.releaseHeld(sql);
    });
  }

  #define(draft: TaskDraft): TaskDefinition {
    return { ...draft, params: this.registry.get(draft.taskClass).parameters.store(draft.params) };
  }

  #compose(previous: StoredTask | undefined, definition: TaskDefinition): StoredTask {
    if ((definition.endAt ?? Infinity) < (definition.startAt ?? -Infinity)) {
      throw InputError.at(['endAt'], 'Must not be before startAt');
    }
    const now = this.around.clock.now();
    const base = previous ?? {
      documentId: newId(),
      lastRun: null,
      declaredEnabled: null,
      imported: false,
      held: false,
      revision: now,
    };
    return {
      ...base,
      ...definition,
      ...timingAfterEdit(previous, definition, now),
      queue: this.registry.find(definition.taskClass)?.queue ?? previous!.queue,
    };
  }

  /** Gives the task that now holds the key: another instance may have been first. */
  async #add(sql: Session, task: StoredTask): Promise<StoredTask> {
    await tasks.add(sql, task);
    this.#announce(sql, task.triggers.length > 0);
    return task.key === null ? task : (await tasks.lock(sql, { key: task.key }))!;
  }

  async #save(sql: Session, previous: StoredTask, changed: StoredTask): Promise<StoredTask> {
    if (isDeepStrictEqual(previous, changed)) return previous;
    // A time, so that the sum over all tasks differs after any change.
    const task = { ...changed, revision: Math.max(previous.revision + 1, this.around.clock.now()) };
    await tasks.save(sql, task);
    if (previous.enabled && !task.enabled) await this.ledger.cancelWaiting(sql, task);
    this.#announce(sql, previous.triggers.length + task.triggers.length > 0);
    return task;
  }

  #announce(sql: Session, concernsTriggers: boolean): void {
    if (concernsTriggers) {
      this.onTriggersChange();
      sql.afterCommit(this.onTriggersChange);
    }
    this.around.signals.afterCommit(sql, 'tasks');
  }
}

function keyInUse(holder: StoredTask): InputError {
  return InputError.at(
    ['key'],
    `The task "${holder.name}" has the key "${holder.key}": choose another`,
  );
}
