// A thread of the worker process. It ends an orphan that a job keeps too busy to notice.
import { workerData as parentPid } from 'node:worker_threads';
import { CLOSING_MS } from './orders';

const LOOK_EVERY_MS = 500;

const looking = setInterval(() => {
  if (process.ppid === parentPid) return;
  clearInterval(looking);
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), CLOSING_MS);
}, LOOK_EVERY_MS);
