import { z } from 'zod';
import type { DefinedClass } from '../engine/classes/registry';
import type { ContentEvent, JobContext } from '../engine/classes/task-class';
import { options, siteKey } from '../engine/fields';
import { newId } from '../engine/new-id';
import type { LogLine, Progress } from '../engine/jobs/notes';
import { assertJson } from '../engine/json';
import { Journal } from '../engine/worker/journal';

/** What the handler is to find in its context. */
export const circumstancesSchema = options({
  site: siteKey.nullable().default(null),
  event: z.custom<ContentEvent>().nullable().default(null),
  attempt: z.int().min(1).default(1),
  scheduledAt: z.date().nullable().default(null),
  checkpoint: z.unknown().optional(),
  signal: z.instanceof(AbortSignal).default(() => new AbortController().signal),
});

export interface ClassRun {
  result: unknown;
  log: Omit<LogLine, 'at'>[];
  progress: Progress | null;
  checkpoint: unknown;
}

/** Calls a handler as a worker would, but with no job, queue or record. */
export async function runClass(
  { name, queue, parameters, run }: DefinedClass,
  given: object,
  { attempt, scheduledAt, checkpoint, ...rest }: z.output<typeof circumstancesSchema>,
): Promise<ClassRun> {
  const journal = new Journal({ checkpoint });
  const at =
    (level: LogLine['level']) =>
    (...parts: unknown[]): void =>
      journal.write(Date.now(), level, parts);
  const context: JobContext<unknown> = {
    ...rest,
    params: parameters.load(parameters.store(given), (secret) => journal.hide(secret)),
    job: { id: newId(), taskClass: name, queue, attempt, taskId: null, scheduledAt },
    log: Object.assign(at('info'), { info: at('info'), warn: at('warn'), error: at('error') }),
    progress: (done, total) => journal.setProgress(done, total),
    checkpoint: {
      get value(): unknown {
        return journal.checkpoint;
      },
      async save(value) {
        assertJson(value, ['checkpoint']);
        journal.checkpoint = JSON.parse(JSON.stringify(value));
      },
    },
  };
  const result = await run(context);
  const { log = [], progress = null } = journal.told;
  return {
    result,
    log: log.map(({ level, message }) => ({ level, message })),
    progress,
    checkpoint: journal.checkpoint,
  };
}
