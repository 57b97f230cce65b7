import type { ListReply } from '#server/http/replies';
import { Th, VisuallyHidden } from '@strapi/design-system';
import { Pagination, Table } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Navigate, useSearchParams } from 'react-router-dom';
import { useText } from '../hooks/useText';
import { Banner } from './Banner';

interface ListTableProps<Row> {
  /** Every row ends with one more cell than there are columns, for its buttons. */
  columns: string[];
  reply: ListReply<Row> | undefined;
  error: { message?: string } | undefined;
  empty: Table.EmptyProps;
  children: (row: Row) => ReactNode;
}

/** One page of a list, with its loading, empty and failed states. */
export function ListTable<Row>(props: ListTableProps<Row>): ReactNode {
  const { columns, reply, error, empty, children } = props;
  const text = useText();
  const [search] = useSearchParams();
  const rows = reply?.data ?? [];
  const { page = 1, pageCount = 0, total = 0 } = reply?.meta.pagination ?? {};

  if (page > Math.max(pageCount, 1)) {
    const lastPage = new URLSearchParams(search);
    lastPage.set('page', String(Math.max(pageCount, 1)));
    return <Navigate to={`?${lastPage}`} replace />;
  }

  return (
    <>
      {error && (
        <Banner variant="danger">{text('list.failed', { reason: error.message ?? '' })}</Banner>
      )}
      {(reply || !error) && (
        <Table.Root
          rows={rows.map((_, id) => ({ id }))}
          headers={[...columns, text('list.actions')].map((label) => ({ name: label, label }))}
          isLoading={!reply}
        >
          <Table.Content>
            <Table.Head>
              {columns.map((label) => (
                <Table.HeaderCell key={label} name={label} label={label} />
              ))}
              <Th>
                <VisuallyHidden>{text('list.actions')}</VisuallyHidden>
              </Th>
            </Table.Head>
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
    </>
  );
}
