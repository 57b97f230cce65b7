import { crc32 } from 'node:zlib';
import type { Core } from '@strapi/strapi';
import { PermanentError } from '../../index';
import { type Address, parseAddress } from '../../mail/addresses';

/** A place in an audience's order, which stays true while people join and leave. */
export type Cursor = (string | number)[];

export interface Member {
  cursor: Cursor;
  /** As it is stored, so it may be anything. */
  address: unknown;
  /** What a template may read. */
  fields: Record<string, unknown>;
}

export interface Range {
  after?: Cursor;
  upTo?: Cursor;
}

/** Those whom a notification is for. */
export interface Audience {
  total: number;
  /** The marks that stand more than once: only addresses with these have to be remembered. */
  repeatedMarks(): Promise<Set<number>>;
  read(range: Range, limit: number): Promise<Member[]>;
}

export interface Page {
  recipients: { to: Address; fields: Member['fields'] }[];
  invalid: Member[];
  duplicates: number;
  cursor: Cursor;
}

const keyOf = ({ address }: Address): string => address.toLowerCase();

export const readAddress = (stored: unknown): Address | null =>
  typeof stored === 'string' ? parseAddress(stored) : null;

/** Four bytes, which all spellings of an address share, and now and then another address. */
export const markOf = (address: Address): number => crc32(keyOf(address));

/** The audience from `after` on, with each address once. */
export async function* pagesOf(
  audience: Audience,
  after: Cursor | undefined,
  pageSize: number,
): AsyncGenerator<Page> {
  async function* walk(range: Range): AsyncGenerator<Member[]> {
    for (;;) {
      const members = await audience.read(range, pageSize);
      if (members.length > 0) yield members;
      if (members.length < pageSize) return;
      range.after = members.at(-1)!.cursor;
    }
  }
  const [repeated, seen] = [await audience.repeatedMarks(), new Set<string>()];
  function isFirst(to: Address): boolean {
    if (seen.has(keyOf(to))) return false;
    if (repeated.has(markOf(to))) seen.add(keyOf(to));
    return true;
  }

  if (after && repeated.size > 0) {
    for await (const earlier of walk({ upTo: after })) {
      earlier.flatMap(({ address }) => readAddress(address) ?? []).forEach(isFirst);
    }
  }
  for await (const members of walk({ after })) {
    const page: Page = {
      recipients: [],
      invalid: [],
      duplicates: 0,
      cursor: members.at(-1)!.cursor,
    };
    for (const member of members) {
      const to = readAddress(member.address);
      if (!to) page.invalid.push(member);
      else if (isFirst(to)) page.recipients.push({ to, fields: member.fields });
      else page.duplicates++;
    }
    yield page;
  }
}

/** For members with a rising number as their cursor, and each address once. */
function inMemory(members: Member[]): Audience {
  return {
    total: members.length,
    repeatedMarks: async () => new Set(),
    read: async ({ after = [-1] }, limit) =>
      members.filter(({ cursor }) => cursor[0]! > after[0]!).slice(0, limit),
  };
}

export function listAudience(lines: string[]): Audience {
  const byAddress = Map.groupBy(lines, (line) => keyOf(parseAddress(line)!));
  return inMemory(
    [...byAddress.values()].map(([address], index) => ({
      cursor: [index],
      address,
      fields: { name: parseAddress(address!)!.name },
    })),
  );
}

export async function roleAudience(strapi: Core.Strapi, given: string): Promise<Audience> {
  const roles: { id: number; name: string; code: string }[] = await strapi.db
    .query('admin::role')
    .findMany();
  const wanted = given.trim().toLowerCase();
  const role = roles.find(({ name, code }) => [name.toLowerCase(), code].includes(wanted));
  if (!role) {
    const names = roles.map(({ name }) => name).join(', ');
    throw new PermanentError(`There is no admin role "${given}": the roles are ${names}.`);
  }
  const users = await strapi.db.query('admin::user').findMany({
    select: ['id', 'email', 'firstname', 'lastname', 'blocked'],
    where: { roles: { id: role.id }, isActive: true },
    orderBy: 'id',
  });
  return inMemory(
    users
      .filter(({ blocked }) => !blocked)
      .map(({ id, email, firstname, lastname }) => ({
        cursor: [id],
        address: email,
        fields: { firstname, lastname, name: [firstname, lastname].filter(Boolean).join(' ') },
      })),
  );
}
