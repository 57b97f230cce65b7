import { Page } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { useClasses } from '../../api/choices';
import { useTask } from '../../api/tasks';
import { TaskForm } from './TaskForm';

export function TaskFormPage(): ReactNode {
  const { documentId } = useParams();
  const classes = useClasses();
  const task = useTask(documentId ?? '', { skip: !documentId });

  const error = classes.error ?? task.error;
  if (error) return <Page.Error content={error.message} />;
  if (!classes.data || (documentId && !task.currentData)) return <Page.Loading />;
  return <TaskForm key={documentId} task={task.currentData} classes={classes.data} />;
}
