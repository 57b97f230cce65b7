import type { Core } from '@strapi/strapi';
import type { Item } from 'feed' with { 'resolution-mode': 'import' };
import { MASK } from '../../engine/classes/secrets';
import { cutText } from '../../engine/jobs/cut';
import { type Job, showRecord } from '../../engine/jobs/job';
import { runtimeOf } from '../../service/runtime';
import { taskNames } from '../../store/reading/task-search';
import * as records from '../../store/records';
import type { Session } from '../../store/session';

/** Of all jobs, and as many again of failures, which a busy site's successes would push out. */
const ENTRIES = 50;
/** A shorter value is more likely to be a piece of another word. */
const SHORTEST_HIDDEN = 3;

/** An error names one address of a list, or one that is encrypted in the parameters. */
const ADDRESS = /[^\s<>(),;:"@]{1,64}@[^\s<>(),;:"@]+/g;

const NOT_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;
const asXmlText = (text: string): string => text.replaceAll(NOT_XML, '\uFFFD');
const asHtml = (text: string): string =>
  asXmlText(text).replaceAll(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Recent runs and failures as an Atom document. It holds no parameter, result or log. */
export async function renderFeed(
  strapi: Core.Strapi,
  site: string | null | undefined,
): Promise<string> {
  const { Feed } = await import('feed');
  const recent = await runtimeOf(strapi).engine.around.database.run((sql) => read(sql, site));
  const page = `${strapi.config.get('admin.absoluteUrl')}/plugins/task-manager`;
  const feed = new Feed({
    id: site === undefined ? page : `${page}?site=${encodeURIComponent(site ?? '')}`,
    link: page,
    title: asXmlText(site === undefined ? 'Task Manager' : `Task Manager: ${site ?? 'Global'}`),
    author: { name: 'Task Manager' },
    generator: 'Task Manager for Strapi',
    updated: recent[0]?.job.finishedAt ?? undefined,
  });
  for (const { job, name } of recent) feed.addItem(entryFor(job, name, page));
  return feed.atom1();
}

async function read(
  sql: Session,
  site: string | null | undefined,
): Promise<{ job: Job; name: string }[]> {
  const found = [
    ...(await records.list(sql, { site }, 0, ENTRIES)),
    ...(await records.list(sql, { site, state: 'failed' }, 0, ENTRIES)),
  ];
  const jobs = [...new Map(found.map((record) => [record.job.id, record])).values()].map(
    showRecord,
  );
  const taskIds = jobs.map((job) => job.taskId).filter((id) => id !== null);
  const names = await taskNames(sql, taskIds, undefined);
  return jobs.map((job) => ({ job, name: names.get(job.taskId ?? '') ?? job.taskClass }));
}

function entryFor(job: Job, name: string, page: string): Item {
  const { id, state, taskClass, site, attempts, startedAt, error } = job;
  const finishedAt = job.finishedAt!;
  const facts = [
    `Class: ${taskClass}`,
    `Site: ${site ?? 'Global'}`,
    attempts > 1 && `Attempts: ${attempts}`,
    startedAt && `Duration: ${finishedAt.getTime() - startedAt.getTime()} ms`,
    error && `Error: ${cutText(withoutValuesOf(job.params, error.message), 500)}`,
  ];
  const link = `${page}/jobs/${id}`;
  return {
    // A retried job ends a second time, which is news.
    id: `${link}#${finishedAt.getTime()}`,
    link,
    date: finishedAt,
    title: asHtml(`${name}: ${state}`),
    category: [{ term: state, name: state }],
    content: facts.flatMap((fact) => (fact ? `<p>${asHtml(fact)}</p>` : [])).join(''),
  };
}

/** Errors often quote a parameter, such as an address. */
function withoutValuesOf(params: object, message: string): string {
  const valuesIn = (value: unknown): string[] =>
    typeof value === 'object'
      ? Object.values(value ?? {}).flatMap(valuesIn)
      : typeof value === 'boolean'
        ? []
        : [String(value)];
  const quoted = valuesIn(params).filter(
    (value) => value.length >= SHORTEST_HIDDEN && message.includes(value),
  );
  return [...new Set(quoted)]
    .sort((a, b) => b.length - a.length)
    .reduce((hidden, value) => hidden.replaceAll(value, MASK), message)
    .replaceAll(ADDRESS, MASK);
}
