import { Button, Flex, IconButton, Switch } from '@strapi/design-system';
import { Duplicate, Pencil, Trash } from '@strapi/icons';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { styled } from 'styled-components';
import type { Task } from '../../api/tasks';
import { Confirm } from '../../components/Confirm';
import { useWayBack } from '../../components/links';
import { useAllowed } from '../../hooks/useAllowed';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';
import { useTaskActions } from './useTaskActions';

// A disabled ghost button gets a background, which makes it look like the one to press.
const RowButton = styled(IconButton).attrs({ variant: 'ghost' })`
  &&[aria-disabled='true'] {
    background: transparent;
    border-color: transparent;
    opacity: 0.4;
  }
`;

// Strapi's switch is red when off, which in a list of runs would read as a failure.
const CalmSwitch = styled(Switch)`
  &&[data-state='unchecked'] {
    background-color: ${({ theme }) => theme.colors.neutral300};
  }
`;

export function EnabledSwitch({ task }: { task: Task }): ReactNode {
  const text = useText();
  const { canDo, act, isBusy } = useTaskActions();
  const action = task.enabled ? 'disable' : 'enable';
  return (
    <CalmSwitch
      aria-label={text('tasks.enabledSwitch', { name: task.name })}
      checked={task.enabled}
      disabled={!canDo(action, task)}
      onCheckedChange={() => isBusy || act(action, [task])}
    />
  );
}

export function TaskActions({ task }: { task: Task }): ReactNode {
  const { documentId, name } = task;
  const text = useText();
  const { may } = useAllowed();
  const navigate = useNavigate();
  const state = useWayBack();
  const { canDo, act, isBusy } = useTaskActions();
  const mayEdit = canDo('enable', task);

  return (
    <Flex justifyContent="flex-end">
      {may('execute-tasks') && (
        <Button
          variant="secondary"
          marginRight={1}
          disabled={!canDo('execute', task) || isBusy}
          onClick={() => act('execute', [task])}
        >
          {text('tasks.execute')}
        </Button>
      )}
      {may('edit-tasks') && (
        <>
          <RowButton
            label={text('tasks.edit')}
            disabled={!mayEdit}
            onClick={() => navigate(paths.task(documentId), { state })}
          >
            <Pencil />
          </RowButton>
          <RowButton
            label={text('tasks.duplicate')}
            disabled={!mayEdit}
            onClick={() => navigate(withQuery(paths.newTask, { copy: documentId }), { state })}
          >
            <Duplicate />
          </RowButton>
          <Confirm
            question={text('tasks.confirmDelete', { name, count: 1 })}
            onConfirm={() => act('delete', [task])}
          >
            {(ask) => (
              <RowButton
                label={text('tasks.delete')}
                disabled={!canDo('delete', task)}
                onClick={ask}
              >
                <Trash />
              </RowButton>
            )}
          </Confirm>
        </>
      )}
    </Flex>
  );
}
