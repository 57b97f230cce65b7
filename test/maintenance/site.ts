import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { eventually } from '../support/use-site.mts';

export const RECORD = 'api::record.record';
export const ARTICLE = 'api::article.article';
export const PAGE = 'api::page.page';
export const NOTE = 'api::note.note';
export const SITE = 'api::site.site';
export const SITES = { contentType: SITE, key: 'slug', name: 'title' };

export const scratchFolder = () => mkdtempSync(join(process.env.TEST_FOLDER, 'maintenance-'));

/** Waits for a job's end, whichever it is. */
export const ended = (tasks, id) =>
  eventually(async () => {
    const job = await tasks.getJob(id);
    expect(job.finishedAt).not.toBeNull();
    return job;
  }, 55_000);

export async function runJob({ tasks }, taskClass, params = {}, options?) {
  return ended(tasks, (await tasks.enqueue(taskClass, params, options)).id);
}

export async function resultOf(...args: Parameters<typeof runJob>) {
  const job = await runJob(...args);
  expect(job.error).toBeNull();
  return job.result;
}

export const fileText = async ({ tasks }, id) => text(await tasks.readFile(id));

export const uploads = ({ strapi }) => strapi.plugin('upload').service('upload');

/** As the body parser hands a file to the upload service. */
export function incoming(name, content, mimetype = 'text/plain') {
  const filepath = join(scratchFolder(), name);
  writeFileSync(filepath, content);
  return { filepath, originalFilename: name, mimetype, size: content.length };
}

export async function upload(site, ...file: Parameters<typeof incoming>) {
  return (await uploads(site).upload({ data: {}, files: incoming(...file) }))[0];
}

export async function emptyLibrary(site) {
  for (const file of await uploads(site).findMany()) await uploads(site).remove(file);
}

export async function addGerman({ strapi }) {
  await strapi.plugin('i18n').service('locales').create({ code: 'de', name: 'German' });
}
