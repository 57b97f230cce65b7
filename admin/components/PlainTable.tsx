import { Typography, VisuallyHidden } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { styled } from 'styled-components';
import { useText } from '../hooks/useText';

const Ruled = styled.table`
  width: 100%;
  border-collapse: collapse;
  font-size: ${({ theme }) => theme.fontSizes[2]};
  color: ${({ theme }) => theme.colors.neutral800};

  th,
  td {
    padding: ${({ theme }) => `${theme.spaces[3]} ${theme.spaces[4]} ${theme.spaces[3]} 0`};
    text-align: start;
    vertical-align: middle;
  }
  td {
    border-top: 1px solid ${({ theme }) => theme.colors.neutral150};
  }
  td:last-child {
    padding-right: 0;
  }
`;

interface PlainTableProps {
  /** An empty one is for buttons. */
  columns: string[];
  /** For tables that should line up with each other. */
  widths?: string[];
  rows: { key: string | number; cells: ReactNode[] }[];
}

/** A short table within a card. */
export function PlainTable({ columns, widths, rows }: PlainTableProps): ReactNode {
  const text = useText();
  return (
    <Ruled>
      <thead>
        <tr>
          {columns.map((label, column) => (
            <th key={label} scope="col" style={{ width: widths?.[column] }}>
              <Typography variant="sigma" textColor="neutral600">
                {label || <VisuallyHidden>{text('list.actions')}</VisuallyHidden>}
              </Typography>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, cells }) => (
          <tr key={key}>
            {cells.map((cell, column) => (
              <td key={column} style={columns[column] ? undefined : { textAlign: 'end' }}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Ruled>
  );
}
