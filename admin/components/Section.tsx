import { Flex, Grid, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  hint?: string | undefined;
  /** Stands opposite the title. */
  action?: ReactNode;
  children: ReactNode;
}

export function Card({ title, hint, action, children }: SectionProps): ReactNode {
  return (
    <Flex
      tag="section"
      aria-label={title}
      direction="column"
      alignItems="stretch"
      gap={4}
      padding={6}
      minWidth={0}
      background="neutral0"
      shadow="filterShadow"
      hasRadius
    >
      <Flex justifyContent="space-between" alignItems="flex-start" gap={4}>
        <Flex direction="column" alignItems="flex-start" gap={1} minWidth={0}>
          <Typography tag="h2" variant="delta" style={{ overflowWrap: 'anywhere' }}>
            {title}
          </Typography>
          {hint && <Quiet>{hint}</Quiet>}
        </Flex>
        {action}
      </Flex>
      {children}
    </Flex>
  );
}

/** A card whose children are the cells of a twelve-column grid. */
export function Section({ children, ...card }: SectionProps): ReactNode {
  return (
    <Card {...card}>
      <Grid.Root gap={5}>{children}</Grid.Root>
    </Card>
  );
}

export function Stack({ gap = 6, children }: { gap?: number; children: ReactNode }): ReactNode {
  return (
    <Flex direction="column" alignItems="stretch" gap={gap} minWidth={0}>
      {children}
    </Flex>
  );
}

export function Quiet({ children }: { children: ReactNode }): ReactNode {
  return (
    <Typography variant="pi" textColor="neutral600">
      {children}
    </Typography>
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
    <Grid.Item
      col={columns}
      m={columns}
      xs={12}
      minWidth={0}
      direction="column"
      alignItems="stretch"
    >
      {children}
    </Grid.Item>
  );
}
