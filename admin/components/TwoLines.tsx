import { Flex, Typography } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';

// Strapi's cells never wrap, which would push a row's buttons out of view.
const Line = styled(Typography)`
  display: -webkit-box;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 5;
  overflow: hidden;
  white-space: normal;
  overflow-wrap: break-word;
  max-width: 32rem;

  time {
    white-space: nowrap;
  }
`;

interface TwoLinesProps {
  children: ReactNode;
  detail?: ReactNode;
  /** For the cell that names its row. */
  isTitle?: boolean;
}

/** The content of a table cell: a line, and a quieter one below it. */
export function TwoLines({ children, detail, isTitle = false }: TwoLinesProps): ReactNode {
  return (
    <Flex direction="column" alignItems="flex-start" gap={1}>
      <Line tag="div" textColor="neutral800" fontWeight={isTitle ? 'semiBold' : 'regular'}>
        {children}
      </Line>
      {detail && (
        <Line tag="div" variant="pi" textColor="neutral600">
          {detail}
        </Line>
      )}
    </Flex>
  );
}
