import { z } from 'zod';
import { options } from '../fields';

export const queueSettingsSchema = options({
  concurrency: z.int().min(1).max(10_000).default(10),
  exclusive: z.boolean().default(false),
  rate: options({ max: z.int().min(1), perMs: z.int().min(1) }).optional(),
}).transform((queue) => ({ ...queue, exclusive: queue.exclusive || queue.rate !== undefined }));

export type QueueSettings = z.output<typeof queueSettingsSchema>;

export const DEFAULT_QUEUE_SETTINGS: QueueSettings = queueSettingsSchema.parse({});
