import type { TaskBody } from '#server/http/requests';
import { Button, Dialog } from '@strapi/design-system';
import { ConfirmDialog } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { useText } from '../../hooks/useText';

export interface Conflict {
  fields: (keyof TaskBody)[];
  settle(choice: 'overwrite' | 'reload' | 'nothing'): void;
}

export function ConflictDialog({ fields, settle }: Conflict): ReactNode {
  const text = useText();
  const { formatList } = useIntl();
  const button = (choice: 'overwrite' | 'reload'): ReactNode => (
    <Button
      fullWidth
      variant={choice === 'reload' ? 'tertiary' : 'danger-light'}
      onClick={() => settle(choice)}
    >
      {text(`conflict.${choice}`)}
    </Button>
  );
  return (
    <Dialog.Root open onOpenChange={() => settle('nothing')}>
      <ConfirmDialog
        title={text('conflict.title')}
        startAction={<Dialog.Cancel>{button('reload')}</Dialog.Cancel>}
        endAction={button('overwrite')}
      >
        {text('conflict.explanation', {
          fields: formatList(fields.map((field) => text(`field.${field}`))),
        })}
      </ConfirmDialog>
    </Dialog.Root>
  );
}
