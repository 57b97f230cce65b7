import { Dialog } from '@strapi/design-system';
import { ConfirmDialog } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';

interface ConfirmProps {
  question: string;
  onConfirm: () => Promise<void>;
  /** Draws the button that asks. */
  children: (ask: () => void) => ReactNode;
}

export function Confirm({ question, onConfirm, children }: ConfirmProps): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      {children(() => setIsAsking(true))}
      <Dialog.Root open={isAsking} onOpenChange={setIsAsking}>
        <ConfirmDialog onConfirm={onConfirm}>{question}</ConfirmDialog>
      </Dialog.Root>
    </>
  );
}
