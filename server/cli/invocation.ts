import type { Core } from '@strapi/strapi';
import type { Runtime } from '../service/runtime';
import type { TaskManager } from '../service/task-manager';

export type ModeName = 'list' | 'run' | 'dryrun' | 'check' | 'work' | 'execute';

export interface Options {
  config: string;
  site?: string;
  json?: boolean;
  anyUser?: boolean;
  queue?: string[];
  key?: string;
}

/** What a mode is given: a site that has booted, and what was asked of it. */
export interface Invocation {
  strapi: Core.Strapi;
  runtime: Runtime;
  tasks: TaskManager;
  options: Options;
  /** Null is Global; undefined is all sites. */
  site: string | null | undefined;
  /** Aborted by SIGINT or SIGTERM. */
  signal: AbortSignal;
  /** Prints a line, unless JSON was asked for. */
  print(line: string): void;
}

export interface Outcome {
  json?: unknown;
  hasFailed?: boolean;
}

export const STOPPED = 'The runner is stopped: nothing runs until Start on the Task Manager page.';
