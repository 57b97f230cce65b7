import { isDeepStrictEqual } from 'node:util';
import { hasDrafts, type Model } from '../../../models';
import { isLink, isNested, portableFields, type Row } from '../portable';
import type { Version } from './matches';
import { Refusal } from './refusal';
import type { Wish } from './wishes';

/** The least that makes an entry as its row says. */
export interface Plan {
  outcome: 'created' | 'updated' | 'unchanged';
  /** Of a document that exists, in this locale or another. */
  documentId?: string;
  /** The row that it updates. */
  id?: number;
  locale: string | undefined;
  data: Row;
  publish: boolean;
}

/** The site to which a task's entries belong. */
export interface Home {
  relation: string;
  documentId: string;
}

/** A CSV file cannot tell an empty text from none. */
const isSame = (value: unknown, other: unknown): boolean =>
  isDeepStrictEqual(value ?? '', other ?? '');

const changesTo = ({ values }: Version, data: Row): Row =>
  Object.fromEntries(Object.entries(data).filter(([name, value]) => !isSame(value, values[name])));

function keepHome(data: Row, versions: Version[], { relation, documentId }: Home): Row {
  const { [relation]: named, ...rest } = data;
  if (versions.some(({ isForeign }) => isForeign))
    throw new Refusal("Its entry is not one of this site's");
  const sites = [named ?? []].flat();
  if (sites.length > 0 && !sites.includes(documentId))
    throw new Refusal(`${relation}: names another site`);
  return rest;
}

/** Strapi would find out only once the draft is written. */
function assertComplete(model: Model, data: Row, isNew: boolean): void {
  for (const [name, field] of portableFields(model)) {
    if (!field.required || field.conditions || isLink(field) || isNested(field)) continue;
    const isEmpty = name in data ? data[name] === null : isNew && field.default === undefined;
    if (isEmpty) throw new Refusal(`${name}: is required for publishing`);
  }
}

/** Strapi publishes the whole draft, with whatever an editor has not finished. */
function assertNothingUnseen(draft: Version, live: Version, data: Row): void {
  if (draft.updatedAt <= live.updatedAt) return;
  const unseen = Object.keys(changesTo(live, draft.values)).filter((name) => !(name in data));
  if (unseen.length === 0) return;
  throw new Refusal(
    `Its draft has unpublished changes to ${unseen.join(', ')}, which would go online: publish or discard them first`,
  );
}

export function planFor(
  model: Model,
  wish: Wish,
  versions: Version[],
  matchBy: string,
  home?: Home,
): Plan {
  const { locale, publish, createdAt } = wish;
  const data = home ? keepHome(wish.data, versions, home) : wish.data;
  const inLocale = versions.filter((version) => !locale || version.locale === locale);
  const draft = inLocale.find(({ isLive }) => !isLive || !hasDrafts(model));
  const documentId = versions[0]?.documentId;

  if (draft) {
    const current = publish ? inLocale.find(({ isLive }) => isLive) : draft;
    if (current && Object.keys(changesTo(current, data)).length === 0) {
      return { outcome: 'unchanged', documentId, locale, data: {}, publish: false };
    }
    if (publish) assertComplete(model, data, false);
    if (publish && current) assertNothingUnseen(draft, current, wish.data);
    return {
      outcome: 'updated',
      documentId,
      id: draft.id,
      locale,
      data: changesTo(draft, data),
      publish,
    };
  }

  // An exported row says what its entry holds. In any other, an empty cell leaves the default.
  const isExported = matchBy === 'documentId' && wish.key !== undefined;
  const filled = Object.fromEntries(
    Object.entries(data).filter(([, value]) => isExported || value !== null),
  );
  if (publish) assertComplete(model, filled, !documentId);
  const added = {
    ...(isExported && { documentId: wish.key }),
    ...(createdAt !== null && { createdAt }),
    ...(home && { [home.relation]: home.documentId }),
  };
  return { outcome: 'created', documentId, locale, data: { ...filled, ...added }, publish };
}
