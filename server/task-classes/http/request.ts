import type { Core } from '@strapi/strapi';
import { z } from 'zod';
import { entryOfEvent, InputError, options, sendRequest, type TaskClass } from '../../index';
import { refinement } from '../entries/parameters';
import * as shared from './parameters';
import { assertPlaceholders, fillJson, fillUrl, placeholdersIn } from './placeholders';

const PLACEHOLDERS = [
  ...['name', 'contentType', 'documentId', 'locale'].map((key) => `event.${key}`),
  'event',
  'entry',
  'entry.*',
  'site',
  'job.id',
  'job.attempt',
  'now',
];

const shape = options({
  url: shared.url.optional().meta({ title: 'URL' }),
  secretUrl: shared.url.optional().meta({
    title: 'Secret URL',
    description: 'In place of the URL, if that holds a token',
    secret: true,
  }),
  method: shared.method,
  headers: shared.headers,
  secretHeaders: shared.secretHeaders,
  body: z.unknown().optional().meta({
    title: 'JSON body',
    description: 'Such as { "text": "Published: {{entry.title}}" }',
  }),
  timeoutSeconds: shared.timeoutSeconds,
});

type Params = z.output<typeof shape>;

function check({ url, secretUrl, method, body }: Params): void {
  if (!url === !secretUrl) throw InputError.at(['url'], 'Set either this or secretUrl');
  if (method === 'GET' && body !== undefined) throw InputError.at(['body'], 'A GET has no body');
  for (const [key, template] of Object.entries({ url, secretUrl, body })) {
    assertPlaceholders(template, PLACEHOLDERS, key);
  }
}

export function http(strapi: Core.Strapi): TaskClass<Params> {
  return {
    name: 'core::http',
    description: 'Send a request to a URL',
    params: shape.superRefine(refinement(check)),
    maxAttempts: shared.ATTEMPTS,
    suggests: { triggers: [{ events: ['publish'] }] },
    permissions: () => [shared.CALL_URLS],

    async run({ params, event, site, job, signal }) {
      const [url, { body }] = [(params.url ?? params.secretUrl)!, params];
      const needsEntry = placeholdersIn([url, body]).some((name) => name.startsWith('entry'));
      const entry = event && needsEntry ? await entryOfEvent(strapi, event) : null;
      const view = { event, entry, site, job, now: new Date().toISOString() };
      return sendRequest(strapi, {
        ...shared.requestOptions(params),
        url: fillUrl(url, view),
        json: fillJson(body, view),
        signal,
      });
    },
  };
}
