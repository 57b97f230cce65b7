import { Flex, Grid, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  hint?: string;
  children: ReactNode;
}

/** A card of the form, whose children are the cells of a twelve-column grid. */
export function Section({ title, hint, children }: SectionProps): ReactNode {
  return (
    <Flex
      tag="section"
      direction="column"
      alignItems="stretch"
      gap={4}
      padding={6}
      background="neutral0"
      shadow="filterShadow"
      hasRadius
    >
      <Flex direction="column" alignItems="flex-start" gap={1}>
        <Typography tag="h2" variant="delta">
          {title}
        </Typography>
        {hint && (
          <Typography variant="pi" textColor="neutral600">
            {hint}
          </Typography>
        )}
      </Flex>
      <Grid.Root gap={5}>{children}</Grid.Root>
    </Flex>
  );
}

export function Cell({
  columns = 6,
  children,
}: {
  columns?: number;
  children: ReactNode;
}): ReactNode {
  return (
    <Grid.Item col={columns} xs={12} direction="column" alignItems="stretch">
      {children}
    </Grid.Item>
  );
}
