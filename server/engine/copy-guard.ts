import { randomUUID } from 'node:crypto';
import * as facts from '../store/facts';
import * as heldJobs from '../store/held-jobs';
import type { Session } from '../store/session';
import * as tasks from '../store/tasks';
import * as workers from '../store/workers';
import type { Ledger } from './jobs/ledger';
import type { Surroundings } from './surroundings';
import { Recovery } from './worker/recovery';

/** Where the tables were last found, and the sites that have used them. */
interface Home {
  place: string;
  siteMarks: string[];
  /** Whose they were before they were taken for a copy. */
  origin?: { installation: string; siteMarks: string[] };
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
export async function guardAgainstCopy(
  around: Surroundings,
  ledger: Ledger,
  siteMark: string,
): Promise<void> {
  const { database } = around;
  const [place, seen] = await database.run(
    async (sql) => [await sql.dialect.place(sql), await readHome(sql)] as const,
  );
  if (seen?.place === place && seen.siteMarks.includes(siteMark)) return;

  const isCopy = await database.transaction(async (sql) => {
    const installation = (await facts.lock(sql, 'installation'))!;
    const home = (await readHome(sql)) ?? { place, siteMarks: [] };
    let { siteMarks, origin } = home;
    const isStranger = !siteMarks.includes(siteMark);
    const isForStranger = isStranger && home.place !== place;

    if (isForStranger) {
      await holdWork(sql, installation);
      [siteMarks, origin] = [[], { installation, siteMarks }];
    } else if (isStranger && origin?.siteMarks.includes(siteMark)) {
      // It was the site's own restore, on which a command with another environment booted first.
      await tasks.adoptFrom(sql, origin.installation, 'all');
      await heldJobs.release(sql);
      [siteMarks, origin] = [[...origin.siteMarks, ...siteMarks], undefined];
    }
    siteMarks = [...new Set([siteMark, ...siteMarks])].slice(0, MAX_SITE_MARKS);
    await facts.set(sql, HOME, JSON.stringify({ place, siteMarks, origin } satisfies Home));
    return isForStranger;
  });
  if (isCopy) await new Recovery(around, ledger).recover([]);
}

async function holdWork(sql: Session, formerInstallation: string): Promise<void> {
  await facts.set(sql, 'installation', randomUUID());
  // Their editors came with the copy.
  await tasks.adoptFrom(sql, formerInstallation, 'never held');
  await heldJobs.hold(sql);
  for (const { id } of await workers.all(sql)) await workers.remove(sql, id);
}
