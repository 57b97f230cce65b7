import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { MAX_TIMER_MS, options, queueName, siteKey } from './engine/fields';
import { parseInput } from './engine/input-error';
import { retentionSchema } from './engine/pruner';
import { queueSettingsSchema } from './engine/worker/queue-settings';
import { mailSettings } from './mail/settings';
import { maintenanceSettings } from './maintenance/settings';
import { runnerSettings } from './runners/settings';
import { timeZoneSchema } from './schedule';
import { outgoingSettings } from './outgoing/settings';

const siteList = z
  .array(options({ key: siteKey, name: z.string().min(1) }))
  .refine(
    (sites) => new Set(sites.map(({ key }) => key)).size === sites.length,
    'Two sites have the same key',
  );

const siteCollection = options({
  contentType: z.string(),
  key: z.string().default('key'),
  name: z.string().default('name'),
  relation: z.string().optional(),
});

const settingsSchema = options({
  ...runnerSettings,
  ...outgoingSettings,
  ...mailSettings,
  ...maintenanceSettings,
  leaseMs: z.int().min(500).max(86_400_000).default(30_000),
  // Inside the ten seconds that container hosts allow between SIGTERM and SIGKILL.
  shutdownMs: z.int().min(0).max(MAX_TIMER_MS).default(7000),
  timeZone: timeZoneSchema.default('UTC'),
  queues: z.record(queueName, queueSettingsSchema).default({}),
  retention: retentionSchema.prefault({}),
  // Not a union, whose errors would not name the key that is wrong.
  sites: z
    .unknown()
    .default([])
    .transform((sites) =>
      Array.isArray(sites)
        ? parseInput(siteList, sites, ['sites'])
        : parseInput(siteCollection, sites, ['sites']),
    ),
});

export type Settings = z.output<typeof settingsSchema>;

export const config = {
  default: {},
  validator: (input: unknown): void => void parseInput(settingsSchema, input),
};

export function readSettings(strapi: Core.Strapi): Settings {
  return parseInput(settingsSchema, strapi.config.get('plugin::task-manager'));
}
