import type { Core } from '@strapi/strapi';
import { URGENT } from '../engine/jobs/new-job';
import { newId } from '../engine/new-id';
import { toJson } from '../engine/json';
import type { Surroundings } from '../engine/surroundings';
import * as queue from '../store/queue';
import type { Session } from '../store/session';
import type { StoredTask } from '../store/stored-task';
import { type Alert, ALERT, ALERT_QUEUE, type Channel, fingerprint } from './alert';
import { type AlertEvent, type Finding, reportOf } from './report';
import type { AlertSettings } from './settings';

const plain = (name: string | null): string | undefined => name?.trim().toLowerCase();

/** Queues alerts in the transaction that finds their cause: once, and whatever crashes. */
export class Alerter {
  constructor(
    private readonly strapi: Core.Strapi,
    private readonly around: Surroundings,
    private readonly settings: AlertSettings | undefined,
  ) {}

  isWatched(task: StoredTask): boolean {
    return this.#channelsOf(task).size > 0;
  }

  /** One message for each channel, about all that concerns it. */
  async raise(sql: Session, event: AlertEvent, findings: Finding[]): Promise<void> {
    const byChannel = new Map<string, Finding[]>();
    for (const finding of findings) {
      for (const channel of this.#channelsOf(finding.task)) {
        byChannel.getOrInsert(channel, []).push(finding);
      }
    }
    for (const [channel, own] of byChannel) {
      await this.send(sql, { ...JSON.parse(channel), report: reportOf(this.strapi, event, own) });
    }
  }

  async send(sql: Session, alert: Alert): Promise<void> {
    const { clock, signals } = this.around;
    const job = { id: newId(), queue: ALERT_QUEUE, taskClass: ALERT, params: toJson(alert) };
    await queue.add(sql, [
      { ...job, priority: URGENT, runAt: clock.now(), site: null, taskId: null, notes: null },
    ]);
    signals.afterCommit(sql, 'jobs');
  }

  /** As JSON, so that one that is named twice counts once. */
  #channelsOf({ key, documentId, name }: StoredTask): Set<string> {
    if (!this.settings) return new Set();
    const names = [key, documentId, name].map(plain);
    const own = Object.entries(this.settings.tasks)
      .filter(([given]) => names.includes(plain(given)))
      .map(([, channels]) => channels);
    const channels = [this.settings, ...own].flatMap(({ email = [], webhook }): Channel[] => [
      ...email.map((address) => ({ email: address })),
      ...(webhook ? [{ webhook: fingerprint(webhook) }] : []),
    ]);
    return new Set(channels.map((channel) => JSON.stringify(channel)));
  }
}
