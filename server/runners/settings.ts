import { z } from 'zod';
import { intervalMs } from '../engine/fields';

export const runnerSettings = {
  runner: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(['timer', 'request', 'process', 'external']))
    .default('timer'),
  intervalMs: intervalMs.default(1000),
  actAs: z
    .union([z.string().trim().min(1), z.int().positive()], {
      error: 'Expected the email address, username or id of an admin user',
    })
    .optional(),
  adoptCron: z.boolean().default(false),
};

/** Whether checks come by the clock, and not at someone else's pace. */
export function checksRegularly(runner: z.output<typeof runnerSettings.runner>): boolean {
  return runner === 'timer' || runner === 'process';
}
