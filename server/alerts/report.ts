import type { Core } from '@strapi/strapi';
import type { StoredTask } from '../store/stored-task';
import { toOneLine } from '../mail/addresses';

export type AlertEvent = 'failing' | 'recovered' | 'late' | 'on-time';

/** What has happened to one task. */
export interface Finding {
  task: StoredTask;
  jobId?: string;
  detail?: string;
}

/** An alert: the subject and text of its mail, and the body of its webhook. */
export interface Report {
  event: AlertEvent;
  subject: string;
  text: string;
  tasks: object[];
}

const WORDS: Record<AlertEvent, [one: string, several: string]> = {
  failing: ['is failing', 'are failing'],
  recovered: ['has recovered', 'have recovered'],
  late: ['is late', 'are late'],
  'on-time': ['is on time again', 'are on time again'],
};

const MAX_LISTED = 50;
const MAX_DETAIL_LENGTH = 1000;

const adminUrl = (strapi: Core.Strapi): string => strapi.config.get('admin.absoluteUrl');

export function reportOf(strapi: Core.Strapi, event: AlertEvent, findings: Finding[]): Report {
  const [one, several] = WORDS[event];
  const tasks = findings.slice(0, MAX_LISTED).map(({ task, jobId = null, detail }) => {
    const { documentId, key, name, taskClass, site } = task;
    const page = jobId ? `jobs/${jobId}` : `tasks/${documentId}`;
    const link = `${adminUrl(strapi)}/plugins/task-manager/${page}`;
    const shortened = detail?.slice(0, MAX_DETAIL_LENGTH) ?? null;
    return { documentId, key, name, taskClass, site, jobId, detail: shortened, link };
  });
  const paragraphs = tasks.map(({ name, site, detail, link }) =>
    [`"${name}"${site ? ` (${site})` : ''} ${one}.`, detail, link].filter(Boolean).join('\n'),
  );
  if (findings.length > MAX_LISTED) paragraphs.push(`And ${findings.length - MAX_LISTED} more.`);
  const subject =
    findings.length === 1
      ? `Task "${tasks[0]!.name}" ${one}`
      : `${findings.length} tasks ${several}`;
  return { event, subject: toOneLine(subject), text: paragraphs.join('\n\n'), tasks };
}

/** For an editor, who may have no access to Task Manager: it links to the entry. */
export function publishingReport(strapi: Core.Strapi, { task, detail }: Finding): Report {
  const { contentType, documentId, locale } = JSON.parse(task.params);
  const isSingle = strapi.contentTypes[contentType]?.kind === 'singleType';
  const page = isSingle
    ? `single-types/${contentType}`
    : `collection-types/${contentType}/${documentId}`;
  const query =
    locale && locale !== '*' ? `?${new URLSearchParams({ 'plugins[i18n][locale]': locale })}` : '';
  const link = `${adminUrl(strapi)}/content-manager/${page}${query}`;
  return {
    event: 'failing',
    subject: `Not done: ${task.name}`,
    text: `What you scheduled has failed: ${task.name}\n\n${detail}\n\n${link}`,
    tasks: [],
  };
}
