import type { Core } from '@strapi/strapi';
import { hasDrafts, MEDIA, modelOf } from '../../models';
import type { Job, Task } from '../../index';
import {
  PUBLISHING_ACTIONS,
  SCHEDULE_KEY_PREFIXES,
  scheduleKey,
  type Target,
} from '../../task-classes/publishing/target';
import { taskManager } from '../../task-manager';
import type { Caller } from './caller';
import type { RequiredPermission } from './coverage';

const TITLE_IN_NAME = /(?<=^(?:Publish|Unpublish) )".*"/s;

/** What a caller is shown of tasks and jobs, which quote the content and mail that they handle. */
export class Sight {
  constructor(
    private readonly strapi: Core.Strapi,
    private readonly caller: Caller,
  ) {}

  async job(job: Job): Promise<Job & { permitted: boolean; isWithheld: boolean }> {
    const required = await this.#required(job);
    const permitted = await this.caller.holds(required);
    if (await this.#seesOutput(required, job.event ? [job.event] : [])) {
      return { ...job, permitted, isWithheld: false };
    }
    const errors = job.errors.map((error) => ({ ...error, message: '', stack: null }));
    const blanks = { params: {}, key: null, result: null, error: null, log: [], event: null };
    return { ...job, ...blanks, errors, permitted, isWithheld: true };
  }

  async task<Shown extends Task>(task: Shown): Promise<Shown> {
    const { lastRun, triggers } = task;
    const hidesError =
      lastRun?.error && !(await this.#seesOutput(await this.#required(task), triggers));
    return {
      ...task,
      name: await this.taskName(task.documentId, task.name),
      lastRun: hidesError ? { ...lastRun, error: null } : lastRun,
    };
  }

  /** An editor's schedule is named for its entry, whose title may be news until then. */
  async taskName(documentId: string, name: string): Promise<string> {
    if (this.caller.isSuperAdmin || !TITLE_IN_NAME.test(name)) return name;
    const task = await taskManager(this.strapi).findTask(documentId);
    if (task && !SCHEDULE_KEY_PREFIXES.some((prefix) => task.key?.startsWith(prefix))) return name;
    // Since it was named, it may have been turned to another entry.
    const target = task?.params as Target | undefined;
    const isReadable =
      target &&
      PUBLISHING_ACTIONS.some((action) => scheduleKey(action, target) === task!.key) &&
      (await this.caller.mayRead(target.contentType));
    return isReadable ? name : name.replace(TITLE_IN_NAME, '"…"');
  }

  /** How the keys begin of the tasks whose names a search must not give away. */
  async unsearchableKeys(): Promise<string[]> {
    for (const uid of Object.keys(this.strapi.contentTypes)) {
      const isHidden = hasDrafts(modelOf(this.strapi, uid)) && !(await this.caller.mayRead(uid));
      if (isHidden) return SCHEDULE_KEY_PREFIXES;
    }
    return [];
  }

  async #required(work: Job | Task): Promise<RequiredPermission[] | null> {
    return this.caller.isSuperAdmin ? [] : taskManager(this.strapi).permissionsToSee(work);
  }

  /** Those who could do the work see what it gives, and so do those who may read what it works on. */
  async #seesOutput(
    required: RequiredPermission[] | null,
    causes: { contentType: string }[],
  ): Promise<boolean> {
    const { caller } = this;
    if (caller.isSuperAdmin) return true;
    for (const { contentType } of causes) if (!(await caller.mayRead(contentType))) return false;
    for (const permission of required ?? []) {
      const content = contentOf(permission);
      if (!(await caller.holds([permission])) && !(content && (await caller.mayRead(content)))) {
        return false;
      }
    }
    return required !== null;
  }
}

function contentOf({ action, subject }: RequiredPermission): string | undefined {
  if (action.startsWith('plugin::content-manager.explorer.')) return subject;
  return action.startsWith('plugin::upload.') ? MEDIA : undefined;
}
