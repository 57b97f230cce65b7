import type { Core } from '@strapi/strapi';
import type { TaskRunListener } from '../engine/jobs/ledger';
import * as facts from '../store/facts';
import type { Session } from '../store/session';
import type { StoredTask } from '../store/stored-task';
import { actionOf } from '../task-classes/publishing/target';
import type { Alerter } from './alerter';
import { publishingReport } from './report';

const markOf = ({ documentId }: StoredTask): facts.Fact => `failing:${documentId}`;

export const forgetFailure = (sql: Session, task: StoredTask): Promise<void> =>
  facts.forget(sql, markOf(task));

/** One alert when a task starts failing, and one when it next succeeds. Its row is locked. */
export function alertOfFailures(alerter: Alerter): TaskRunListener {
  return async (sql, task, { state, job, error }) => {
    if (state === 'cancelled' || !alerter.isWatched(task)) return;
    const mark = markOf(task);
    // The last run alone cannot tell: it may be a cancelled one, or from before alerts were on.
    const mayHaveAlerted = task.lastRun !== null && task.lastRun.state !== 'succeeded';
    const hasAlerted = mayHaveAlerted && (await facts.get(sql, mark)) !== undefined;
    const isFailing = state === 'failed';
    if (isFailing === hasAlerted) return;

    await (isFailing ? facts.set(sql, mark, job.id) : facts.forget(sql, mark));
    const finding = { task, jobId: job.id, detail: error?.message };
    await alerter.raise(sql, isFailing ? 'failing' : 'recovered', [finding]);
  };
}

export function tellEditors(strapi: Core.Strapi, alerter: Alerter): TaskRunListener {
  return async (sql, task, { state, error }) => {
    // In an imported task, the editor's id is that of another site's user.
    if (state !== 'failed' || !actionOf(task) || task.imported) return;
    let alert;
    try {
      const report = publishingReport(strapi, { task, detail: error?.message });
      alert = { adminUser: JSON.parse(task.params).scheduledBy, report };
    } catch {
      // Damaged parameters name nobody, and must not keep the failure from being recorded.
      return;
    }
    if (alert.adminUser) await alerter.send(sql, alert);
  };
}
