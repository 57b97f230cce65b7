import type { StoredJob } from './stored-job';

/** A line a job, with tabs between its fields: neither occurs in a name or in JSON. */
export function pack(jobs: StoredJob[]): string {
  const line = (job: StoredJob): string =>
    [
      job.id,
      job.taskClass,
      job.priority,
      job.runAt,
      job.site,
      job.taskId,
      job.params,
      job.notes,
    ].join('\t');
  return jobs.map(line).join('\n');
}

export function unpack(queueName: string, packed: string): StoredJob[] {
  return packed.split('\n').map((line) => {
    const fields = line.split('\t');
    return {
      id: fields[0]!,
      queue: queueName,
      taskClass: fields[1]!,
      priority: Number(fields[2]),
      runAt: Number(fields[3]),
      site: fields[4] || null,
      taskId: fields[5] || null,
      params: fields[6]!,
      notes: fields[7] || null,
    };
  });
}
