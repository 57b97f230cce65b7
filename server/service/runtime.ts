import { hash } from 'node:crypto';
import type { Core } from '@strapi/strapi';
import { readSettings, type Settings } from '../config';
import { Registry } from '../engine/classes/registry';
import type { Cipher } from '../engine/classes/secrets';
import { guardAgainstCopy } from '../engine/copy-guard';
import { Engine } from '../engine/engine';
import type { Logger } from '../engine/surroundings';
import { type CallerTransactions, Database } from '../store/database';
import { createDialect } from '../store/dialects';
import type { Dialect } from '../store/dialects/dialect';
import { beginImmediately } from '../store/dialects/sqlite';
import { migrate } from '../store/migrations';
import { Drainer } from './drainer';
import { announceFailure } from './failures';
import { listSites, type Site } from './sites';

/** What makes a process check for due tasks and run jobs. */
export interface Runner {
  readonly isRunning: boolean;
  start(): Promise<void>;
  stop(graceMs: number): Promise<void>;
  restart(): Promise<void>;
  /** Called in the caller's context, for a runner that hears of new jobs in no other way. */
  onEnqueued?(): void;
}

/** The plugin's parts for one site: the one place where Strapi is wired to the engine. */
export class Runtime {
  readonly settings: Settings;
  readonly registry: Registry;
  readonly checkListeners = new Set<() => unknown>();
  /** Chosen when the plugin registers. */
  runner!: Runner;
  /** False once code has called `stop`. */
  startsOnListening = true;
  #connected: { engine: Engine; drainer: Drainer } | undefined;

  constructor(private readonly strapi: Core.Strapi) {
    this.settings = readSettings(strapi);
    const cipher = (): Cipher => strapi.service('admin::encryption') as Cipher;
    this.registry = new Registry({
      encrypt: (text) => cipher().encrypt(text),
      decrypt: (text) => cipher().decrypt(text),
    });
    if (strapi.db.dialect.client === 'sqlite') beginImmediately(strapi.db.connection);
  }

  get isConnected(): boolean {
    return this.#connected !== undefined;
  }

  get engine(): Engine {
    return this.#parts.engine;
  }

  get drainer(): Drainer {
    return this.#parts.drainer;
  }

  listSites(): Promise<Site[]> {
    return listSites(this.strapi, this.settings.sites);
  }

  async connect(): Promise<void> {
    const { strapi, settings, registry, checkListeners } = this;
    const dialect = createDialect(
      strapi.db.dialect.client as Dialect['name'],
      settings.leaseMs / 2,
    );
    const schema = strapi.db.getSchemaName();
    const database = new Database(
      strapi.db.connection,
      schema,
      dialect,
      callerTransactions(strapi),
    );
    await migrate(database);

    const at = (level: keyof Logger) => (message: string) =>
      void strapi.log[level](`[task-manager] ${message}`);
    const logger: Logger = { info: at('info'), warn: at('warn'), error: at('error') };
    const engine = new Engine({
      database,
      registry,
      logger,
      settings,
      checkListeners,
      onFailure: (failure) => announceFailure(strapi, logger, failure),
    });
    await guardAgainstCopy(engine.around, engine.ledger, siteMark(strapi));
    await engine.look();
    this.#connected = { engine, drainer: new Drainer(engine, registry) };
  }

  get #parts(): { engine: Engine; drainer: Drainer } {
    if (this.#connected) return this.#connected;
    throw new Error(
      'Task Manager has no database yet: make this call in bootstrap, not in register.',
    );
  }
}

/** What the instances of a site have in common, and staging or a developer's machine has not. */
function siteMark({ config }: Core.Strapi): string {
  const traits = ['environment', 'server.url', 'admin.auth.secret'].map((key) => config.get(key));
  return hash('sha256', JSON.stringify(traits), 'base64url').slice(0, 12);
}

function callerTransactions({ db }: Core.Strapi): CallerTransactions {
  return {
    mayBeOpen: () => db.inTransaction(),
    // With a transaction in its context, this joins it and does nothing else.
    find: () =>
      db.transaction(({ trx, onCommit }) => (trx.isCompleted() ? undefined : { trx, onCommit })),
  };
}

export function runtimeOf(strapi: Core.Strapi): Runtime {
  return strapi.plugin('task-manager').service('runtime') as Runtime;
}
