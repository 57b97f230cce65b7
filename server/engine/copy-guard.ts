import { randomUUID } from 'node:crypto';
import type { Database } from '../store/database';
import * as facts from '../store/facts';
import * as heldJobs from '../store/held-jobs';
import type { Session } from '../store/session';

/** Where the tables were last found, and the sites that have used them. */
interface Home {
  place: string;
  siteMarks: string[];
}

const HOME = 'installation:home';
const MAX_SITE_MARKS = 20;

async function readHome(sql: Session): Promise<Home | null> {
  return JSON.parse((await facts.get(sql, HOME)) ?? 'null');
}

/**
 * Makes a new installation of a database that was copied for another site, and holds its work.
 * It takes both signs: a site restores its own backup, and it changes its own address or secrets.
 */
export async function guardAgainstCopy(database: Database, siteMark: string): Promise<void> {
  await database.run(async (sql) => {
    const [place, seen] = [await sql.dialect.place(sql), await readHome(sql)];
    if (seen?.place === place && seen.siteMarks.includes(siteMark)) return;

    await sql.atomically(async () => {
      await facts.lock(sql, 'installation');
      const home = await readHome(sql);
      const isCopy = home !== null && home.place !== place && !home.siteMarks.includes(siteMark);
      if (isCopy) {
        await facts.set(sql, 'installation', randomUUID());
        await heldJobs.hold(sql);
      }
      const marks = new Set([siteMark, ...(isCopy ? [] : (home?.siteMarks ?? []))]);
      const siteMarks = [...marks].slice(0, MAX_SITE_MARKS);
      await facts.set(sql, HOME, JSON.stringify({ place, siteMarks } satisfies Home));
    });
  });
}
