import type { DefinedClass } from '../../engine/classes/registry';
import { describeError } from '../../engine/jobs/describe-error';
import { within } from '../../engine/within';
import { findActor } from '../../runners/act-as';
import type { Runtime } from '../../service/runtime';
import type { StoredTask } from '../../store/stored-task';
import type { Invocation, Outcome } from '../invocation';
import { identify, storedTasks } from '../stored-tasks';
import { inColumns } from '../text';

interface Verdict {
  status: 'ok' | 'not configured' | 'fault';
  message: string | null;
}

const PATIENCE_MS = 30_000;

export async function check(invocation: Invocation): Promise<Outcome> {
  const { strapi, runtime, print } = invocation;
  const { registry, settings } = runtime;
  const classes = await Promise.all(
    registry.names().map(async (name) => ({
      name,
      ...(await judge(() => checkClass(registry.get(name)))),
    })),
  );
  const { actAs } = settings;
  const actor = actAs && (await judge(async () => void (await findActor(strapi, actAs))));
  const configuration = actor ? [{ name: 'actAs', ...actor }] : [];
  const faultyTasks = (await storedTasks(invocation)).flatMap((task) => {
    const message = faultOf(task, runtime);
    return message ? [{ task, message }] : [];
  });

  const verdicts = [...classes, ...configuration];
  inColumns([
    ...verdicts.map(({ name, status, message }) => [name, status, message ?? '']),
    ...faultyTasks.map(({ task, message }) => [`Task "${task.name}"`, 'fault', message]),
  ]).forEach(print);
  const hasFailed = faultyTasks.length > 0 || verdicts.some(({ status }) => status === 'fault');
  const tasks = faultyTasks.map(({ task, message }) => ({ ...identify(task), message }));
  return { hasFailed, json: { ok: !hasFailed, classes, configuration, tasks } };
}

async function checkClass(taskClass: DefinedClass): Promise<Partial<Verdict>> {
  if (taskClass.available && !(await taskClass.available())) return { status: 'not configured' };
  const result = await taskClass.check?.();
  if (result === false) throw new Error('Its check() returned false.');
  return typeof result === 'string' ? { message: result } : {};
}

async function judge(examine: () => Promise<Partial<Verdict> | void>): Promise<Verdict> {
  try {
    const examined = examine();
    if (await within(PATIENCE_MS, examined)) {
      return { status: 'ok', message: null, ...(await examined) };
    }
    return { status: 'fault', message: `No answer in ${PATIENCE_MS / 1000} seconds.` };
  } catch (error) {
    return { status: 'fault', message: describeError(error).message };
  }
}

function faultOf({ taskClass, params }: StoredTask, { registry }: Runtime): string | undefined {
  const defined = registry.find(taskClass);
  if (!defined) return `Its class "${taskClass}" is not defined.`;
  try {
    defined.parameters.load(params, () => {});
    return undefined;
  } catch (error) {
    return describeError(error).message;
  }
}
