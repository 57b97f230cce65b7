import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TaskManager } from '../../server/index.ts';
import { createDatabase, type DatabaseSettings } from './databases.mts';
import type { SiteOptions, TestSite } from './site.mts';

export interface InstanceOptions extends SiteOptions {
  clockAheadMs?: number;
  timeZone?: string;
  autoReload?: boolean;
  /** Classes that other instances may lack. */
  moreClasses?: string[];
}

export interface TraceLine {
  what: 'start' | 'hanging' | 'aborted' | 'freezing';
  by: string;
  at: number;
  id: string;
  n?: number;
  slot?: number;
}

type Remote = TaskManager & {
  log(): Promise<TestSite['log']>;
  listen(): Promise<void>;
  longestStallMs(): Promise<number>;
  query(table: string): Promise<Record<string, unknown>[]>;
  renameTable(from: string, to: string): Promise<void>;
  dropOwnTables(): Promise<void>;
  freezeAt(text: string): Promise<void>;
  saveNotes(count: number): Promise<void>;
};

export interface Instance {
  child: ChildProcess;
  /** The service of that process, and a few more calls. */
  tasks: Remote;
  isAlive(): boolean;
  /** Sends the signal, and waits for the process to end. */
  end(signal?: NodeJS.Signals): Promise<void>;
}

/** Site processes that share one database, and one file in which their handlers leave a trace. */
export class Cluster {
  readonly database: DatabaseSettings;
  readonly #config: Record<string, unknown>;
  readonly #trace = join(process.env.TEST_FOLDER ?? tmpdir(), `trace-${crypto.randomUUID()}`);
  readonly #instances: Instance[] = [];

  constructor(database: DatabaseSettings, config: Record<string, unknown>) {
    this.database = database;
    this.#config = config;
    writeFileSync(this.#trace, '');
  }

  static async create(config: Record<string, unknown> = {}, database?: DatabaseSettings) {
    return new Cluster(database ?? (await createDatabase()), config);
  }

  /** A worker unless `listen` is false. Strapi's first boot on a database must be alone. */
  async start(name: string, options: InstanceOptions = {}): Promise<Instance> {
    const config = { ...this.#config, ...options.config };
    const all = {
      listen: true,
      database: this.database,
      ...options,
      config,
      name,
      trace: this.#trace,
    };
    const child = fork(join(import.meta.dirname, 'instance-main.mts'), [JSON.stringify(all)], {
      serialization: 'advanced',
      execArgv: [],
      env: { ...process.env, TZ: options.timeZone ?? 'UTC' },
    });

    const answers = new Map<number, PromiseWithResolvers<unknown>>();
    const expectAnswer = () => answers.getOrInsert(answers.size, Promise.withResolvers()).promise;
    child.on('message', ({ id, result, error }: { id: number; result: unknown; error?: string }) =>
      error ? answers.get(id)!.reject(new Error(error)) : answers.get(id)!.resolve(result),
    );
    const exited = once(child, 'exit').then(() => {
      for (const answer of answers.values()) answer.reject(new Error(`${name} has ended`));
    });
    const call = (method: string | symbol, args: unknown[]) => {
      child.send({ id: answers.size, name: method, args });
      return expectAnswer();
    };
    const instance: Instance = {
      child,
      tasks: new Proxy({} as Remote, {
        get:
          (_, method) =>
          (...args: unknown[]) =>
            call(method, args),
      }),
      isAlive: () => child.exitCode === null && child.signalCode === null,
      end(signal = 'SIGKILL') {
        child.kill(signal);
        return exited;
      },
    };
    this.#instances.push(instance);
    await expectAnswer();
    return instance;
  }

  traced(what: TraceLine['what'] = 'start'): TraceLine[] {
    const lines = readFileSync(this.#trace, 'utf8').split('\n').slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter((line) => line.what === what);
  }

  async close(): Promise<void> {
    await Promise.all(this.#instances.map((instance) => instance.end()));
  }
}
