import type { FieldError } from '#server/http/requests';
import type { TaskClassInfo } from '#server/index';
import { Button, Flex, Link } from '@strapi/design-system';
import { ArrowLeft, Check } from '@strapi/icons';
import {
  Blocker,
  Form,
  Layouts,
  Page,
  useNotification,
  type FormErrors,
  type FormHelpers,
} from '@strapi/strapi/admin';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Link as RouterLink, useLocation, useNavigate } from 'react-router-dom';
import { useSaveTask, type Task } from '../../api/tasks';
import { Banner } from '../../components/Banner';
import { useListQuery } from '../../hooks/useListQuery';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { DetailsSection } from './DetailsSection';
import { ParametersSection } from './ParametersSection';
import { placeErrors } from './placeErrors';
import { PoliciesSection } from './PoliciesSection';
import { ScheduleSection } from './ScheduleSection';
import {
  changesBetween,
  emptyRequiredFields,
  newTaskValues,
  toTaskBody,
  toTaskValues,
  type TaskValues,
} from './taskValues';
import { TriggersSection } from './TriggersSection';

interface TaskFormProps {
  task: Task | undefined;
  classes: TaskClassInfo[];
}

interface Refusal {
  message?: string;
  details?: { errors?: FieldError[] };
}

export function TaskForm({ task, classes }: TaskFormProps): ReactNode {
  const text = useText();
  const navigate = useNavigate();
  const { toggleNotification } = useNotification();
  const [saveTask] = useSaveTask();
  const [{ site }] = useListQuery();
  const listPath = paths.tasks + useLocation().search;
  const [initialValues] = useState(() =>
    task ? toTaskValues(task, classes) : newTaskValues(site ?? null),
  );

  async function save(values: TaskValues, { setErrors }: FormHelpers<TaskValues>): Promise<void> {
    function show(errors: FieldError[]): void {
      const { atFields, unplaced } = placeErrors(errors, values);
      setErrors(atFields as FormErrors<TaskValues>);
      toggleNotification({ type: 'danger', message: unplaced.join(' ') || text('form.invalid') });
    }

    const faults = emptyRequiredFields(values, classes).map((path) => ({
      path,
      message: text('form.required'),
    }));
    const onBadJson = (path: string[]): void => {
      faults.push({ path, message: text('form.badJson') });
    };
    const whole = toTaskBody(values, classes, onBadJson);
    if (faults.length > 0) return show(faults);

    const body = task
      ? changesBetween(toTaskBody(initialValues, classes, onBadJson), whole)
      : whole;
    try {
      await saveTask({ documentId: task?.documentId, body }).unwrap();
    } catch (error) {
      const { details, message = text('request.failed') } = error as Refusal;
      return show(details?.errors ?? [{ path: [], message }]);
    }
    toggleNotification({ type: 'success', message: text('form.saved') });
    navigate(listPath);
  }

  const title = task?.name ?? text('tasks.new');
  return (
    <Page.Main>
      <Page.Title>{title}</Page.Title>
      <Form
        method={task ? 'PUT' : 'POST'}
        initialValues={initialValues}
        disabled={task?.declared}
        onSubmit={save}
      >
        {({ modified, isSubmitting }) => (
          <>
            <Layouts.Header
              title={title}
              navigationAction={
                <Link tag={RouterLink} to={listPath} startIcon={<ArrowLeft />}>
                  {text('form.back')}
                </Link>
              }
              primaryAction={
                <Button
                  type="submit"
                  startIcon={<Check />}
                  disabled={!modified}
                  loading={isSubmitting}
                >
                  {text('form.save')}
                </Button>
              }
            />
            <Layouts.Content>
              {task?.declared && <Banner variant="primary">{text('form.declared')}</Banner>}
              <Flex direction="column" alignItems="stretch" gap={6} onKeyDown={keepEnterInPickers}>
                <DetailsSection classes={classes} />
                <ParametersSection classes={classes} />
                <ScheduleSection />
                <TriggersSection />
                <PoliciesSection />
              </Flex>
            </Layouts.Content>
            <Blocker />
          </>
        )}
      </Form>
    </Page.Main>
  );
}

/** Enter confirms a typed date. It must not also save a task whose time is yet to be typed. */
function keepEnterInPickers(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.target as Element).role === 'combobox')
    event.preventDefault();
}
