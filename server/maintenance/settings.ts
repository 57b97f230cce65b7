import { z } from 'zod';
import { options } from '../engine/fields';

const path = z.string().trim().min(1);

const command = z.preprocess(
  (given) => (typeof given === 'string' ? { program: given } : given),
  options({
    program: path,
    /** They come before those of the task. */
    args: z.array(z.string()).default([]),
    cwd: path.default('.'),
    env: z.record(z.string(), z.string()).default({}),
  }),
);

/** In a list, each program is its own name. */
const commands = z.preprocess(
  (given) => (Array.isArray(given) ? Object.fromEntries(given.map((name) => [name, name])) : given),
  z.record(z.string(), command),
);

export type Command = z.output<typeof command>;

export const maintenanceSettings = {
  commands: commands.default({}),
  // `strapi develop` reloads the site when a file changes in any but a dot-folder.
  backups: options({ folder: path.default('.backups') }).prefault({}),
};
