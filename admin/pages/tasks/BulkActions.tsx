import { Button, Flex, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';
import type { Task, TaskAction } from '../../api/tasks';
import { Confirm } from '../../components/Confirm';
import { useAllowed } from '../../hooks/useAllowed';
import { useText } from '../../hooks/useText';
import { permissionFor, useTaskActions } from './useTaskActions';

const actions = ['enable', 'disable', 'execute', 'delete'] as const;

/** Each button acts on those of the selected tasks that it can. */
export function BulkActions({ tasks, onDone }: { tasks: Task[]; onDone: () => void }): ReactNode {
  const text = useText();
  const { may } = useAllowed();
  const { canDo, act, isBusy } = useTaskActions();

  function draw(action: TaskAction): ReactNode {
    const eligible = tasks.filter((task) => canDo(action, task));
    const run = (): Promise<void> => act(action, eligible).then(onDone);
    const button = (onClick: () => void): ReactNode => (
      <Button
        key={action}
        variant={action === 'delete' ? 'danger-light' : 'tertiary'}
        disabled={isBusy || eligible.length === 0}
        onClick={onClick}
      >
        {text(`tasks.${action}`)}
      </Button>
    );
    if (action !== 'delete') return button(run);
    const what = { count: eligible.length, name: eligible[0]?.name ?? '' };
    return (
      <Confirm key={action} question={text('tasks.confirmDelete', what)} onConfirm={run}>
        {button}
      </Confirm>
    );
  }

  return (
    <Flex role="group" aria-label={text('tasks.bulkActions')} gap={2} marginBottom={4}>
      <Typography textColor="neutral600">
        {text('tasks.selected', { count: tasks.length })}
      </Typography>
      {actions.filter((action) => may(permissionFor(action))).map(draw)}
    </Flex>
  );
}
