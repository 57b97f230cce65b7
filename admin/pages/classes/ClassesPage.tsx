import { Badge, EmptyStateLayout, Flex, LinkButton } from '@strapi/design-system';
import { Plus } from '@strapi/icons';
import { EmptyDocuments } from '@strapi/icons/symbols';
import { Layouts, Page, SearchInput } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useClasses, type TaskClass } from '../../api/choices';
import { PlainTable } from '../../components/PlainTable';
import { Card, Quiet, Stack } from '../../components/Section';
import { TwoLines } from '../../components/TwoLines';
import { useAllowed } from '../../hooks/useAllowed';
import { useListQuery } from '../../hooks/useListQuery';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';
import { RunOnceButton } from '../../run-once/RunOnceButton';
import { needsFile, parametersOf, type Parameter } from '../task-form/parameters/parameters';

export function ClassesPage(): ReactNode {
  const text = useText();
  const { data: classes, error } = useClasses();
  const words = useListQuery().filter('_q')?.toLowerCase().split(/\s+/) ?? [];
  if (error) return <Page.Error content={error.message} />;
  if (!classes) return <Page.Loading />;

  const found = classes.filter(({ name, description }) =>
    words.every((word) => `${name} ${description ?? ''}`.toLowerCase().includes(word)),
  );
  return (
    <Page.Main>
      <Page.Title>{text('classes.title')}</Page.Title>
      <Layouts.Header
        title={text('classes.title')}
        subtitle={text('classes.count', { count: found.length })}
      />
      <Layouts.Action
        startActions={
          <SearchInput label={text('classes.search')} placeholder={text('list.search')} />
        }
      />
      <Layouts.Content>
        <Stack>
          {found.map((taskClass) => (
            <ClassCard key={taskClass.name} taskClass={taskClass} />
          ))}
          {found.length === 0 && (
            <EmptyStateLayout
              icon={<EmptyDocuments width="16rem" />}
              content={text('classes.empty')}
            />
          )}
        </Stack>
      </Layouts.Content>
    </Page.Main>
  );
}

function ClassCard({ taskClass }: { taskClass: TaskClass }): ReactNode {
  const text = useText();
  const { may } = useAllowed();
  const query = { site: useListQuery().site, taskClass: taskClass.name };
  const parameters = parametersOf(taskClass)?.filter(({ input }) => input !== 'hidden');

  const cellsOf = ({ label, input, required, schema }: Parameter): ReactNode[] => [
    <TwoLines key="name" detail={schema.description}>
      {label}
    </TwoLines>,
    <Flex key="kind" gap={2}>
      {input === 'choice'
        ? schema.enum?.join(', ')
        : text(`input.${input as Exclude<typeof input, 'hidden'>}`)}
      {required && <Badge size="S">{text('classes.required')}</Badge>}
    </Flex>,
    schema.default === undefined || schema.secret
      ? text('list.nothing')
      : JSON.stringify(schema.default),
  ];

  const buttons = (
    <Flex gap={2} shrink={0}>
      <LinkButton tag={Link} to={withQuery(paths.tasks, query)} variant="tertiary">
        {text('classes.itsTasks')}
      </LinkButton>
      <RunOnceButton taskClass={taskClass.name} />
      {may('edit-tasks') && !needsFile(taskClass) && (
        <LinkButton
          tag={Link}
          to={withQuery(paths.newTask, query)}
          variant="secondary"
          startIcon={<Plus />}
        >
          {text('classes.newTask')}
        </LinkButton>
      )}
    </Flex>
  );

  return (
    <Card title={taskClass.name} hint={taskClass.description ?? undefined} action={buttons}>
      {parameters?.length ? (
        <PlainTable
          columns={[text('classes.parameter'), text('classes.kind'), text('classes.default')]}
          widths={['50%', '30%']}
          rows={parameters.map((parameter) => ({ key: parameter.name, cells: cellsOf(parameter) }))}
        />
      ) : (
        <Quiet>{text(parameters ? 'classes.noParameters' : 'classes.anyParameters')}</Quiet>
      )}
    </Card>
  );
}
