// Requests a page at a steady pace. It never waits for an answer before it sends the next request,
// which would leave a stall with one slow sample instead of all that it held up.
import { Agent, get } from 'node:http';
import { serve } from './remote.mts';

const agent = new Agent({ keepAlive: true });
let requests: Promise<number>[] = [];
let pace: NodeJS.Timeout | undefined;

function timeRequest(url: string, token: string): Promise<number> {
  const sentAt = performance.now();
  return new Promise((resolve, reject) => {
    get(url, { agent, headers: { authorization: `Bearer ${token}` } }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`${url} gave ${response.statusCode}`));
      response.on('end', () => resolve(performance.now() - sentAt)).resume();
    }).on('error', reject);
  });
}

const calls = {
  start(url: string, token: string, everyMs: number): void {
    requests = [];
    pace = setInterval(() => requests.push(timeRequest(url, token)), everyMs);
  },
  /** Gives the milliseconds that each request took. */
  stop(): Promise<number[]> {
    clearInterval(pace);
    return Promise.all(requests);
  },
};
export type Visitor = typeof calls;
serve(calls);
