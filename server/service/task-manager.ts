import type { Core } from '@strapi/strapi';
import { errors } from '@strapi/utils';
import { InputError, UnknownTaskError } from '../engine/input-error';
import { type BulkJobCalls, bulkJobCalls } from './bulk-job-calls';
import { type ChecksumCalls, checksumCalls } from './checksum-calls';
import { type ClassCalls, classCalls } from './class-calls';
import { type FileCalls, fileCalls } from './file-calls';
import { type InsightCalls, insightCalls } from './insight-calls';
import { type JobCalls, jobCalls } from './job-calls';
import { type RunnerCalls, runnerCalls } from './runner-calls';
import { runtimeOf } from './runtime';
import { type SearchCalls, searchCalls } from './search-calls';
import { type SearchIndexCalls, searchIndexCalls } from './search-index-calls';
import { type SettingsCalls, settingsCalls } from './settings-calls';
import type { Site } from './sites';
import { type TaskCalls, taskCalls } from './task-calls';

export interface TaskManager
  extends
    ClassCalls,
    JobCalls,
    BulkJobCalls,
    TaskCalls,
    RunnerCalls,
    InsightCalls,
    SettingsCalls,
    FileCalls,
    ChecksumCalls,
    SearchCalls,
    SearchIndexCalls {
  listSites(): Promise<Site[]>;
}

export function createTaskManager(strapi: Core.Strapi): TaskManager {
  const runtime = runtimeOf(strapi);
  const calls: TaskManager = {
    ...classCalls(runtime),
    ...jobCalls(runtime),
    ...bulkJobCalls(runtime),
    ...insightCalls(runtime),
    ...settingsCalls(runtime),
    ...fileCalls(runtime),
    ...checksumCalls(runtime),
    ...searchCalls(strapi, runtime),
    ...searchIndexCalls(strapi, runtime),
    ...taskCalls(strapi, runtime),
    ...runnerCalls(runtime),
    listSites: () => runtime.listSites(),
  };
  const guarded = Object.entries(calls).map(([name, call]) => [name, withStrapiErrors(call)]);
  return Object.fromEntries(guarded);
}

type Call = (...args: unknown[]) => unknown;

function withStrapiErrors(call: Call): Call {
  return (...args) => {
    try {
      const result = call(...args);
      return result instanceof Promise ? result.catch(throwAsStrapiError) : result;
    } catch (error) {
      return throwAsStrapiError(error);
    }
  };
}

function throwAsStrapiError(error: unknown): never {
  if (error instanceof UnknownTaskError) throw new errors.NotFoundError(error.message);
  if (!(error instanceof InputError)) throw error;
  const faults = error.faults.map((fault) => ({ ...fault, name: 'ValidationError' }));
  throw new errors.ValidationError(error.message, { errors: faults });
}
