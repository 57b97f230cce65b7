import { z } from 'zod';
import { options } from '../engine/fields';
import { addressList } from '../mail/addresses';

const channels = {
  email: addressList.optional(),
  webhook: z
    .url({ protocol: /^https?$/, error: 'Expected an http or https URL' })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Put a token in the path, not before the host')
    .optional(),
};

const NO_CHANNEL = 'Say where alerts go: give "email", "webhook" or both';

const taskChannels = options(channels).refine(({ email, webhook }) => email || webhook, NO_CHANNEL);

export const alertSettings = options({
  ...channels,
  tasks: z.record(z.string(), taskChannels).default({}),
  lateMs: z.int().min(100).default(300_000),
}).refine(({ email, webhook, tasks }) => email || webhook || Object.keys(tasks).length, NO_CHANNEL);

export type AlertSettings = z.output<typeof alertSettings>;
