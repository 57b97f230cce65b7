import { fork, type ForkOptions } from 'node:child_process';
import { join } from 'node:path';

type Calls = Record<string, (...args: never[]) => unknown>;
type Request = { name: string; args: never[] };
type Reply = { result: unknown } | { error: string } | { notice: number };

/** Another process, whose functions are called one at a time. */
export interface Remote<Served extends Calls> {
  pid: number;
  call<Name extends keyof Served & string>(
    name: Name,
    ...args: Parameters<Served[Name]>
  ): Promise<Awaited<ReturnType<Served[Name]>>>;
  /** Resolves once it has exited, and so has written its profile. */
  end(): Promise<void>;
}

export function startRemote<Served extends Calls>(
  file: string,
  { onNotice, ...options }: ForkOptions & { onNotice?(notice: number): void } = {},
): Remote<Served> {
  const child = fork(join(import.meta.dirname, file), {
    serialization: 'advanced',
    // Standard output is for the tables alone.
    stdio: ['ignore', 2, 2, 'ipc'],
    ...options,
  });
  const exited = Promise.withResolvers<void>();
  let pending: PromiseWithResolvers<never> | undefined;
  child.on('message', (reply: Reply) => {
    if ('notice' in reply) onNotice?.(reply.notice);
    else if ('error' in reply) pending?.reject(new Error(reply.error));
    else pending?.resolve(reply.result as never);
  });
  child.on('error', (error) => pending?.reject(error));
  child.on('exit', (code, signal) => {
    pending?.reject(new Error(`${file} ended early (${signal ?? `code ${code}`})`));
    exited.resolve();
  });

  return {
    pid: child.pid!,
    call(name, ...args) {
      pending = Promise.withResolvers();
      child.send({ name, args });
      return pending.promise;
    },
    end() {
      if (child.connected) child.disconnect();
      return exited.promise;
    },
  };
}

/** The other end. It exits with its parent, however that ends. */
export function serve(calls: Calls): void {
  const reply = (message: Reply): unknown => process.send!(message);
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ name, args }: Request) => {
    try {
      reply({ result: await calls[name]!(...args) });
    } catch (error) {
      console.error(error);
      reply({ error: error instanceof Error ? error.message : String(error) });
    }
  });
}

export function notify(notice: number): void {
  process.send!({ notice } satisfies Reply);
}
