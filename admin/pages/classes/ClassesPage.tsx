import { EmptyStateLayout, Flex, LinkButton } from '@strapi/design-system';
import { Plus } from '@strapi/icons';
import { EmptyDocuments } from '@strapi/icons/symbols';
import { Layouts, Page, SearchInput } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useClasses, type TaskClass } from '../../api/choices';
import { FailedPage } from '../../components/FailedPage';
import { Card, Quiet, Stack } from '../../components/Section';
import { useAllowed } from '../../hooks/useAllowed';
import { useClassText } from '../../hooks/useClassText';
import { useListQuery } from '../../hooks/useListQuery';
import { useText } from '../../hooks/useText';
import { paths, withQuery } from '../../paths';
import { RunOnceButton } from '../../run-once/RunOnceButton';
import { needsFile, parametersOf } from '../task-form/parameters/parameters';
import { ParameterTable } from './ParameterTable';

export function ClassesPage(): ReactNode {
  const text = useText();
  const { describeClass } = useClassText();
  const { data: classes, error } = useClasses();
  const words = useListQuery().filter('_q')?.toLowerCase().split(/\s+/) ?? [];
  if (error) return <FailedPage error={error} />;
  if (!classes) return <Page.Loading />;

  const found = classes.filter((each) =>
    words.every((word) => `${each.name} ${describeClass(each) ?? ''}`.toLowerCase().includes(word)),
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
  const { describeClass } = useClassText();
  const { may } = useAllowed();
  const query = { site: useListQuery().site, taskClass: taskClass.name };
  const parameters = parametersOf(taskClass)?.filter(({ input }) => input !== 'hidden');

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
    <Card title={taskClass.name} hint={describeClass(taskClass)} action={buttons}>
      {parameters?.length ? (
        <ParameterTable parameters={parameters} />
      ) : (
        <Quiet>{text(parameters ? 'classes.noParameters' : 'classes.anyParameters')}</Quiet>
      )}
    </Card>
  );
}
