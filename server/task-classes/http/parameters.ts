import { validateHeaderName, validateHeaderValue } from 'node:http';
import { z } from 'zod';
import type { Permission } from '../../index';

// The parameters that classes which make requests have in common.

const SET_BY_THE_CLIENT = ['host', 'content-length', 'transfer-encoding', 'connection'];

export const url = z
  .string()
  .trim()
  .max(8000)
  .refine(
    (text) => /^https?:\/\/[^/?#{}\\]+([/?#]|$)/i.test(text) && URL.canParse(text),
    'Expected an http:// or https:// URL, with no placeholder in its host',
  );

export const method = z
  .enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE'])
  .default('POST')
  .meta({ title: 'Method' });

const headerList = z
  .record(z.string(), z.string('Expected text').trim(), 'Expected an object of names and values')
  .superRefine((given, context) => {
    for (const [name, value] of Object.entries(given)) {
      try {
        validateHeaderName(name);
        validateHeaderValue(name, value);
        if (SET_BY_THE_CLIENT.includes(name.toLowerCase())) throw new Error('Cannot be set');
      } catch (error) {
        context.addIssue({ code: 'custom', path: [name], message: (error as Error).message });
      }
    }
  })
  .optional();

export const headers = headerList.meta({
  title: 'Headers',
  description: 'Such as { "X-Source": "cms" }',
});

export const secretHeaders = headerList.meta({
  title: 'Secret headers',
  description: 'Such as { "Authorization": "Bearer …" }',
  secret: true,
});

export const timeoutSeconds = z.number().positive().max(600).default(30).meta({
  title: 'Timeout (seconds)',
});

/** Whoever may make a webhook can already have the server call any URL. */
export const CALL_URLS: Permission = { action: 'admin::webhooks.create' };

/** A front end that is being deployed is away for minutes: with the usual backoff, about ten. */
export const ATTEMPTS = 8;

interface Sending {
  method: z.output<typeof method>;
  headers?: Record<string, string>;
  secretHeaders?: Record<string, string>;
  timeoutSeconds: number;
}

export function requestOptions(params: Sending) {
  return {
    method: params.method,
    headers: { ...params.headers, ...params.secretHeaders },
    timeoutMs: Math.ceil(params.timeoutSeconds * 1000),
  };
}
