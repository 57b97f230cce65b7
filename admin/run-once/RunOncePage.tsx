import { Button } from '@strapi/design-system';
import { Play } from '@strapi/icons';
import { Form, Layouts, Page, type FormHelpers } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { useClasses, useSites, type TaskClass } from '../api/choices';
import { FailedPage } from '../components/FailedPage';
import { Select } from '../components/inputs';
import { BackLink } from '../components/links';
import { Cell, Section, Stack } from '../components/Section';
import { useClassText } from '../hooks/useClassText';
import { useListQuery } from '../hooks/useListQuery';
import { useText } from '../hooks/useText';
import { parametersOf } from '../pages/task-form/parameters/parameters';
import { ParametersSection } from '../pages/task-form/parameters/ParametersSection';
import { PreviewButton } from '../pages/task-form/PreviewButton';
import {
  classNamed,
  newTaskValues,
  readTaskValues,
  type TaskValues,
} from '../pages/task-form/taskValues';
import { useFaults } from '../pages/task-form/useFaults';
import { paths } from '../paths';
import { useRunOnce } from './api';
import { FileInput } from './FileInput';
import { useMayRunOnce } from './RunOnceButton';

export function RunOncePage(): ReactNode {
  const text = useText();
  const { site, filter } = useListQuery();
  const mayRunOn = useMayRunOnce();
  const { data: classes, error } = useClasses();
  const { data: sites, error: sitesError } = useSites();
  if (!mayRunOn()) return <Page.NoPermissions />;
  if (error ?? sitesError) return <FailedPage error={error ?? sitesError} />;
  if (!classes || !sites) return <Page.Loading />;

  const taskClass = classNamed(classes, filter('taskClass'));
  if (!taskClass) return <Page.Error content={text('runOnce.unknown')} />;
  const own = sites.filter(({ key }) => mayRunOn(key));
  const first =
    [site ?? null, null, ...own.map(({ key }) => key)].find((key) => mayRunOn(key)) ?? null;
  const siteSelect = own.length > 0 && (
    <Cell>
      <Select
        name="site"
        label={text('field.site')}
        none={mayRunOn(null) ? text('site.global') : undefined}
        choices={own.map(({ key, name }) => ({ value: key, label: name }))}
      />
    </Cell>
  );
  return (
    <RunOnceForm key={taskClass.name} taskClass={taskClass} site={first} siteSelect={siteSelect} />
  );
}

interface FormProps {
  taskClass: TaskClass;
  site: string | null;
  siteSelect: ReactNode;
}

function RunOnceForm({ taskClass, site, siteSelect }: FormProps): ReactNode {
  const text = useText();
  const { describeClass } = useClassText();
  const navigate = useNavigate();
  const [initialValues] = useState(() => newTaskValues(site, taskClass));
  const { showFaults, showRefusal } = useFaults('runOnce.invalid');
  const [runOnce] = useRunOnce();
  const files = parametersOf(taskClass)?.filter(({ schema }) => schema.input === 'file') ?? [];

  async function start(values: TaskValues, { setErrors }: FormHelpers<TaskValues>): Promise<void> {
    const { body, faults } = readTaskValues(values, [taskClass]);
    const ofParams = faults.filter(({ path }) => path[0] === 'params');
    if (ofParams.length > 0) return showFaults(ofParams, { values, setErrors });
    await runOnce({ taskClass: taskClass.name, params: body.params, site: body.site })
      .unwrap()
      .then(
        ({ id }) => navigate(paths.job(id)),
        (refusal) => showRefusal(refusal, { values, setErrors }),
      );
  }

  const title = text('runOnce.title', { taskClass: taskClass.name });
  return (
    <Page.Main>
      <Page.Title>{title}</Page.Title>
      <Form method="POST" initialValues={initialValues} onSubmit={start}>
        {({ isSubmitting }) => (
          <>
            <Layouts.Header
              title={title}
              subtitle={describeClass(taskClass)}
              navigationAction={<BackLink to={paths.classes} />}
              primaryAction={
                <Button type="submit" startIcon={<Play />} loading={isSubmitting}>
                  {text('runOnce.start')}
                </Button>
              }
            />
            <Layouts.Content>
              <Stack>
                {(files.length > 0 || siteSelect) && (
                  <Section title={text('runOnce.details')}>
                    {files.map((parameter) => (
                      <Cell key={parameter.name}>
                        <FileInput {...parameter} />
                      </Cell>
                    ))}
                    {siteSelect}
                  </Section>
                )}
                <ParametersSection
                  taskClass={taskClass}
                  action={taskClass.hasPreview && <PreviewButton taskClass={taskClass} />}
                />
              </Stack>
            </Layouts.Content>
          </>
        )}
      </Form>
    </Page.Main>
  );
}
