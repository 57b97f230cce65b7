import type { IncomingMessage } from 'node:http';
import type { Core } from '@strapi/strapi';
import type { Agents, Method } from 'got' with { 'resolution-mode': 'import' };
import { PermanentError, RetryLaterError } from '../engine/classes/task-class';
import { runtimeOf } from '../service/runtime';

export interface OutgoingRequest {
  url: string;
  method?: Method;
  headers?: Record<string, string>;
  /** Sent as the body. */
  json?: unknown;
  /** For all of it: redirects, and reading the reply. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

export interface Reply {
  status: number;
  /** Its beginning. The rest is never downloaded. */
  body: string;
}

const MAX_REPLY_BYTES = 4096;
const MAX_REDIRECTS = 5;
const LONGEST_RETRY_AFTER_MS = 86_400_000;

/**
 * Makes one request, to a public address or to a host in `http.allow`. It throws a PermanentError
 * where another try cannot help. Errors name only the host, since a URL may hold a token.
 */
export async function sendRequest(strapi: Core.Strapi, request: OutgoingRequest): Promise<Reply> {
  const { method = 'POST', headers = {}, json, timeoutMs = 30_000, signal } = request;
  const [{ default: got }, guard] = await Promise.all([
    import('got'),
    import('request-filtering-agent'),
  ]);
  const guarded: Agents = { http: guard.globalHttpAgent, https: guard.globalHttpsAgent };
  const { allow } = runtimeOf(strapi).settings.http;
  const deadline = AbortSignal.timeout(timeoutMs);
  const first = new URL(request.url);
  let target = first;

  const stream = got.stream(first, {
    method,
    headers: { 'user-agent': 'strapi-plugin-task-manager', ...headers },
    ...(json === undefined ? {} : { json }),
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    maxRedirects: MAX_REDIRECTS,
    throwHttpErrors: false,
    decompress: false,
    hooks: {
      // Before every hop: an allowed host may redirect to one that is not.
      beforeRequest: [
        (hop) => {
          target = new URL(hop.url!);
          hop.agent = isAllowed(target, allow) ? { http: undefined, https: undefined } : guarded;
          if (target.origin === first.origin) return;
          for (const name of Object.keys(headers)) delete hop.headers[name.toLowerCase()];
        },
      ],
    },
  });
  if (json === undefined && stream.writable) stream.end();

  const chunks: Buffer[] = [];
  try {
    let bytes = 0;
    for await (const chunk of stream) {
      chunks.push(chunk);
      if ((bytes += chunk.length) >= MAX_REPLY_BYTES) break;
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (deadline.aborted) throw new Error(`${target.host} did not answer in ${timeoutMs} ms.`);
    throw failureToReach(target, error as Error);
  }
  const body = Buffer.concat(chunks).toString('utf8', 0, MAX_REPLY_BYTES);
  return accept(target, stream.response!, body);
}

function isAllowed({ hostname, port, protocol }: URL, allow: string[]): boolean {
  const portInUse = port || (protocol === 'https:' ? 443 : 80);
  return allow.includes(hostname) || allow.includes(`${hostname}:${portInUse}`);
}

function failureToReach({ host, hostname }: URL, { name, message }: Error): Error {
  if (/^DNS lookup .* is not allowed/.test(message)) {
    return new PermanentError(
      `${host} is a private or loopback address: to call it, add "${hostname}" to http.allow in the plugin's configuration.`,
    );
  }
  const Failure = name === 'MaxRedirectsError' ? PermanentError : Error;
  return new Failure(`The request to ${host} failed: ${message}`);
}

function accept({ host }: URL, response: IncomingMessage, body: string): Reply {
  const status = response.statusCode!;
  if (status >= 200 && status < 300) return { status, body };
  const message = `${host} answered ${status}${body ? `: ${body.slice(0, 300)}` : '.'}`;
  if (status < 500 && status !== 429 && status !== 408) throw new PermanentError(message);

  const retryAfter = response.headers['retry-after'] ?? '';
  const delayMs = /^\d+$/.test(retryAfter)
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter) - Date.now();
  if (Number.isNaN(delayMs)) throw new Error(message);
  throw new RetryLaterError(message, Math.min(Math.max(delayMs, 0), LONGEST_RETRY_AFTER_MS));
}
