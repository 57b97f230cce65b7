import type { ListReply } from '#server/http/replies';
import { Th, VisuallyHidden } from '@strapi/design-system';
import { Pagination, Table } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { styled } from 'styled-components';
import { useReason } from '../hooks/useServerText';
import { useText } from '../hooks/useText';
import { Banner } from './Banner';

// Rows here have two lines and several buttons, and must fit a small laptop without scrolling.
const Compact = styled.div`
  && td,
  && th {
    padding: ${({ theme }) => `${theme.spaces[3]} ${theme.spaces[2]}`};
  }
`;

interface ListTableProps<Row> {
  /** Every row ends with one more cell than there are columns, for its buttons. */
  columns: { label: string; sortBy?: string }[];
  /** Heads a column of checkboxes before the others. */
  selectAll?: ReactNode;
  reply: ListReply<Row> | undefined;
  error: object | undefined;
  empty: Table.EmptyProps;
  children: (row: Row) => ReactNode;
}

/** One page of a list, with its loading, empty and failed states. */
export function ListTable<Row>(props: ListTableProps<Row>): ReactNode {
  const { columns, selectAll, reply, error, empty, children } = props;
  const text = useText();
  const reasonFor = useReason();
  const [search] = useSearchParams();
  const rows = reply?.data ?? [];
  const { page = 1, pageCount = 0, total = 0 } = reply?.meta.pagination ?? {};

  if (page > Math.max(pageCount, 1)) {
    const lastPage = new URLSearchParams(search);
    lastPage.set('page', String(Math.max(pageCount, 1)));
    return <Navigate to={`?${lastPage}`} replace />;
  }

  const headers = [
    ...(selectAll ? [<Th key="select">{selectAll}</Th>] : []),
    ...columns.map(({ label, sortBy }) => (
      <Table.HeaderCell key={label} name={sortBy ?? label} label={label} sortable={!!sortBy} />
    )),
    <Th key="actions">
      <VisuallyHidden>{text('list.actions')}</VisuallyHidden>
    </Th>,
  ];

  return (
    <Compact>
      {error && (
        <Banner variant="danger">{text('list.failed', { reason: reasonFor(error) })}</Banner>
      )}
      {(reply || !error) && (
        <Table.Root
          rows={rows.map((_, id) => ({ id }))}
          headers={headers.map(({ key }) => ({ name: key!, label: key! }))}
          isLoading={!reply}
        >
          <Table.Content>
            <Table.Head>{headers}</Table.Head>
            <Table.Loading>{text('list.loading')}</Table.Loading>
            <Table.Empty {...empty} />
            <Table.Body>{rows.map(children)}</Table.Body>
          </Table.Content>
        </Table.Root>
      )}
      {total > 10 && (
        <Pagination.Root pageCount={pageCount} total={total} defaultPageSize={20}>
          <Pagination.PageSize />
          <Pagination.Links />
        </Pagination.Root>
      )}
    </Compact>
  );
}
