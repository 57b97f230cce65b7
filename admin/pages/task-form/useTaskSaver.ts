import type { TaskBody } from '#server/http/requests';
import type { Refusal } from '../../api/base';
import type { TaskClass } from '../../api/choices';
import { useSaveTask, useTaskReader, type Task } from '../../api/tasks';
import { MASK } from './parameters/parameters';
import { changesBetween, readTaskValues, toTaskValues } from './taskValues';

/** Resolves to whether to overwrite what someone else has put into these fields. */
export type AskToOverwrite = (fields: (keyof TaskBody)[]) => Promise<boolean>;

export const bodyOf = (task: Task, classes: TaskClass[]): TaskBody =>
  readTaskValues(toTaskValues(task, classes), classes).body;

/**
 * Saves a new task, or changes to the one that was read. What someone else has changed meanwhile in
 * other fields stays; over the same fields, it asks. Resolves to false if nothing was saved.
 */
export function useTaskSaver(
  classes: TaskClass[],
  ask: AskToOverwrite,
): (body: TaskBody, read: Task | undefined) => Promise<boolean> {
  const [saveTask] = useSaveTask();
  const [readTask] = useTaskReader();

  async function save(body: TaskBody, read: Task | undefined): Promise<boolean> {
    try {
      await saveTask({
        documentId: read?.documentId,
        body: { ...body, revision: read?.revision },
      }).unwrap();
      return true;
    } catch (error) {
      if (!read || (error as Refusal).status !== 409) throw error;
      const latest = await readTask(read.documentId).unwrap();
      const theirs = changesBetween(bodyOf(read, classes), bodyOf(latest, classes));
      // Whether they have changed a secret cannot be seen.
      const hasSecret = JSON.stringify(latest.params).includes(MASK);
      const contested = (Object.keys(body) as (keyof TaskBody)[]).filter(
        (field) => field in theirs || (field === 'params' && hasSecret),
      );
      return (contested.length === 0 || (await ask(contested))) && save(body, latest);
    }
  }
  return save;
}
