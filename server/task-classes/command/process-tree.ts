import { globSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 2000;
const LOOK_EVERY_MS = 50;

interface Root {
  pid?: number;
  /** Signals its whole process group. */
  kill(signal: NodeJS.Signals): boolean;
}

/** Linux tells of those too that have left the group, as `timeout` and `setsid` do. */
function descendantsOf(pid: number): number[] {
  try {
    const lists = globSync(`/proc/${pid}/task/*/children`).map((path) =>
      readFileSync(path, 'utf8'),
    );
    const children = lists.join(' ').match(/\d+/g)?.map(Number) ?? [];
    return children.flatMap((child) => [child, ...descendantsOf(child)]);
  } catch {
    // It has just ended.
    return [];
  }
}

/** False if the process is gone. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Asks a process and all that it started to end, and soon makes them. */
export async function endTree(root: Root): Promise<void> {
  if (root.pid === undefined) return;
  let left = [root.pid, ...descendantsOf(root.pid)];
  root.kill('SIGTERM');
  for (const pid of left.slice(1)) send(pid, 'SIGTERM');
  for (let waitedMs = 0; waitedMs < GRACE_MS && left.length > 0; waitedMs += LOOK_EVERY_MS) {
    await sleep(LOOK_EVERY_MS);
    left = left.filter((pid) => send(pid, 0));
  }
  const stubborn = left.flatMap((pid) => [pid, ...descendantsOf(pid)]);
  root.kill('SIGKILL');
  for (const pid of stubborn) send(pid, 'SIGKILL');
}
