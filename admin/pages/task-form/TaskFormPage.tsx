import { Page } from '@strapi/strapi/admin';
import { useReducer, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { useClasses, useReach, type TaskClass } from '../../api/choices';
import { useTask } from '../../api/tasks';
import { FailedPage } from '../../components/FailedPage';
import { useListQuery } from '../../hooks/useListQuery';
import { useText } from '../../hooks/useText';
import { TaskForm } from './TaskForm';
import { classNamed, newTaskValues, toTaskValues, type TaskValues } from './taskValues';

/** Edits a task, or makes one: blank, of the class in `?taskClass=`, or like that in `?copy=`. */
export function TaskFormPage(): ReactNode {
  const text = useText();
  const { documentId } = useParams();
  const { site, filter } = useListQuery();
  const sourceId = documentId ?? filter('copy');
  const [loads, reload] = useReducer((count: number) => count + 1, 0);
  const ownSites = useReach().data?.['edit-tasks'];
  const classes = useClasses();
  const { currentData: source, error: sourceError } = useTask(sourceId ?? '', { skip: !sourceId });

  const error = classes.error ?? sourceError;
  if (error) return <FailedPage error={error} />;
  if (!classes.data || (sourceId && !source)) return <Page.Loading />;

  function initialValues(known: TaskClass[]): TaskValues {
    if (!source)
      return newTaskValues(site ?? ownSites?.[0] ?? null, classNamed(known, filter('taskClass')));
    const values = toTaskValues(source, known);
    return documentId ? values : { ...values, name: text('form.copyOf', { name: source.name }) };
  }

  return (
    <TaskForm
      key={[documentId, sourceId, loads].join()}
      task={documentId ? source : undefined}
      initialValues={initialValues(classes.data)}
      classes={classes.data}
      onReload={reload}
    />
  );
}
