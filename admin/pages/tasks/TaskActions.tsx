import { Button, Dialog, Flex, IconButton } from '@strapi/design-system';
import { Pencil, Trash } from '@strapi/icons';
import { ConfirmDialog } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { styled } from 'styled-components';
import { useDeleteTask, useExecuteTask, type Task } from '../../api/tasks';
import { useAllowed } from '../../hooks/useAllowed';
import { useOutcomeNotice } from '../../hooks/useOutcomeNotice';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';

// A disabled ghost button gets a background, which makes it look like the one to press.
const RowButton = styled(IconButton)`
  &&[aria-disabled='true'] {
    background: transparent;
    border-color: transparent;
    opacity: 0.4;
  }
`;

export function TaskActions({ task }: { task: Task }): ReactNode {
  const { documentId, name, permitted, declared } = task;
  const text = useText();
  const notify = useOutcomeNotice();
  const allowed = useAllowed();
  const navigate = useNavigate();
  const { search } = useLocation();
  const [execute, { isLoading: isExecuting }] = useExecuteTask();
  const [deleteTask] = useDeleteTask();
  const [isConfirming, setIsConfirming] = useState(false);

  return (
    <Flex gap={1} justifyContent="flex-end">
      {allowed.executeTasks && (
        <Button
          variant="secondary"
          disabled={!permitted || isExecuting}
          onClick={() => notify(execute(documentId), () => text('tasks.executed', { name }))}
        >
          {text('tasks.execute')}
        </Button>
      )}
      {allowed.editTasks && (
        <>
          <RowButton
            variant="ghost"
            label={text('tasks.edit')}
            disabled={!permitted}
            onClick={() => navigate(paths.task(documentId) + search)}
          >
            <Pencil />
          </RowButton>
          <RowButton
            variant="ghost"
            label={text('tasks.delete')}
            disabled={!permitted || declared}
            onClick={() => setIsConfirming(true)}
          >
            <Trash />
          </RowButton>
        </>
      )}
      <Dialog.Root open={isConfirming} onOpenChange={setIsConfirming}>
        <ConfirmDialog
          onConfirm={() => notify(deleteTask(documentId), () => text('tasks.deleted', { name }))}
        >
          {text('tasks.confirmDelete', { name })}
        </ConfirmDialog>
      </Dialog.Root>
    </Flex>
  );
}
