import { FINAL_STATES } from '../store/stored-job';
import { RECORDS } from '../store/tables';
import { hidden, json, time } from './attributes';

/** The record of a finished job. Its `documentId` is the job's id. */
export const job = {
  kind: 'collectionType',
  collectionName: RECORDS,
  info: { singularName: 'job', pluralName: 'jobs', displayName: 'Job' },
  options: { draftAndPublish: false },
  pluginOptions: hidden(),
  attributes: {
    taskClass: { type: 'string' },
    queue: { type: 'string' },
    state: { type: 'enumeration', enum: [...FINAL_STATES] },
    site: { type: 'string' },
    taskId: { type: 'string' },
    priority: { type: 'integer' },
    attempts: { type: 'integer' },
    runAt: time(),
    startedAt: time(),
    finishedAt: time(),
    worker: { type: 'string' },
    params: json(),
    notes: json(),
    // Strapi parses a `json` string twice, which would turn the result "1" into 1.
    result: { type: 'text' },
  },
};
