import { z } from 'zod';
import { MAX_TIMER_MS } from '../engine/fields';

export const runnerSettings = {
  runner: z.enum(['timer', 'external']).default('timer'),
  intervalMs: z.int().min(10).max(MAX_TIMER_MS).default(1000),
};
