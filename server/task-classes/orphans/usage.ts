import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Core } from '@strapi/strapi';
import { MEDIA, type Model, modelOf } from '../../models';
import type { Entry } from '../entries/selection';
import { attachmentsOf, EMAIL, type Mail, unsentMails } from './unsent-mails';

const TEXT_TYPES = ['string', 'text', 'richtext', 'blocks', 'json'];
/** These tell about files without using them. */
const BOOKKEEPING = /^(admin::|plugin::upload\.|plugin::task-manager\.job$)/;
/** Where plugins keep their settings, such as the mail templates for users. */
const SETTINGS = { uid: 'strapi::core-store', attributes: { value: { type: 'text' } } };
const ROWS_AT_ONCE = 200;
/** For more marks than this, reading all text once is faster than having the database search. */
const MOST_TO_SEARCH_FOR = 10;

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .replaceAll(/%[\da-f]{2}|\\[nrt]/g, ' ')
    .match(/[a-z\d]+/g) ?? [];

/**
 * What any URL of a file has in it, whatever its host, format or escaping: the last word of its
 * hash, which is random, or else of its URL's name. A word that is too common only keeps a file.
 */
function marksOf({ hash, url }: Entry): string[] {
  const name = String(url)
    .replace(/[?#].*/s, '')
    .replace(/\.\w+$/, '');
  return [...new Set([String(hash), name].flatMap((text) => wordsOf(text).slice(-1)))];
}

function usersOfMedia(strapi: Core.Strapi): Model[] {
  return [...Object.keys(strapi.contentTypes), ...Object.keys(strapi.components)]
    .filter((uid) => !BOOKKEEPING.test(uid))
    .map((uid) => modelOf(strapi, uid));
}

/** The `id` or `documentId` of each file that a task mails. */
async function attachedFiles(strapi: Core.Strapi): Promise<Set<string>> {
  const mails: { params: Mail | null }[] = await strapi.db
    .query('plugin::task-manager.scheduled-task')
    .findMany({ select: ['params'], where: { taskClass: EMAIL } });
  return new Set(mails.flatMap(({ params }) => attachmentsOf(params)));
}

const isAmong = (attached: Set<string>, { id, documentId }: Entry): boolean =>
  attached.has(`${id}`) || attached.has(documentId);

/** Those that no mail task, media field or relation holds, in any draft, locale or component. */
export async function unlinked(strapi: Core.Strapi, files: Entry[]): Promise<Entry[]> {
  const joinOf = (uid: string, name: string) =>
    (strapi.db.metadata.get(uid).attributes[name] as { joinTable?: JoinTable }).joinTable;
  const related = joinOf(MEDIA, 'related')!;
  const links = [{ table: related.name, column: related.joinColumn.name }];
  for (const { uid, attributes } of usersOfMedia(strapi)) {
    for (const [name, { target }] of Object.entries(attributes)) {
      const join = target === MEDIA && joinOf(uid, name);
      if (join) links.push({ table: join.name, column: join.inverseJoinColumn.name });
    }
  }
  const ids = files.map(({ id }) => id);
  const linked = new Set<number>();
  for (const { table, column } of links) {
    const rows = await strapi.db.getConnection(table).whereIn(column, ids).distinct(column);
    for (const row of rows) linked.add(Number(row[column]));
  }
  const attached = await attachedFiles(strapi);
  return files.filter((file) => !linked.has(file.id) && !isAmong(attached, file));
}

interface JoinTable {
  name: string;
  joinColumn: { name: string };
  inverseJoinColumn: { name: string };
}

/** Those that nothing links to, that no unsent mail needs, and whose URL stands in no text. */
export async function unused(
  strapi: Core.Strapi,
  files: Entry[],
  signal?: AbortSignal,
): Promise<Entry[]> {
  const candidates = await unlinked(strapi, files);
  if (candidates.length === 0) return [];
  const [unseen, attached] = [new Set(candidates.flatMap(marksOf)), new Set<string>()];
  function read(text: string): void {
    signal?.throwIfAborted();
    for (const word of wordsOf(text)) unseen.delete(word);
  }
  for await (const mail of unsentMails(strapi)) {
    read(JSON.stringify(mail));
    for (const file of attachmentsOf(mail)) attached.add(file);
  }
  for (const model of [...usersOfMedia(strapi), SETTINGS]) {
    for await (const text of textsOf(strapi, model, unseen)) read(text);
  }
  return candidates.filter((file) => {
    const marks = marksOf(file);
    return !isAmong(attached, file) && marks.length > 0 && marks.every((mark) => unseen.has(mark));
  });
}

async function* textsOf(
  strapi: Core.Strapi,
  { uid, attributes }: Pick<Model, 'uid' | 'attributes'>,
  marks: Set<string>,
): AsyncGenerator<string> {
  const fields = Object.keys(attributes).filter((name) =>
    TEXT_TYPES.includes(attributes[name]!.type),
  );
  for (let afterId = 0; fields.length > 0 && marks.size > 0; await nextTurn()) {
    const search = marks.size <= MOST_TO_SEARCH_FOR && {
      $or: fields.map((field) => ({ [field]: { $containsi: [...marks] } })),
    };
    // Not through a query of Strapi's that runs lifecycles, which may hide rows.
    const rows = await strapi.db
      .queryBuilder(uid)
      .init({ select: ['id', ...fields], orderBy: 'id', limit: ROWS_AT_ONCE })
      .where({ id: { $gt: afterId }, ...search })
      .execute<Entry[]>();
    for (const row of rows) yield JSON.stringify(row);
    if (rows.length < ROWS_AT_ONCE) return;
    afterId = rows.at(-1)!.id;
  }
}
