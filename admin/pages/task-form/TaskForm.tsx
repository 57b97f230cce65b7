import { Button, Flex } from '@strapi/design-system';
import { Check } from '@strapi/icons';
import {
  Blocker,
  Form,
  Layouts,
  Page,
  useNotification,
  type FormHelpers,
} from '@strapi/strapi/admin';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import type { TaskClass } from '../../api/choices';
import type { Task } from '../../api/tasks';
import { Banner } from '../../components/Banner';
import { BackLink, useBackPath } from '../../components/links';
import { useAllowed } from '../../hooks/useAllowed';
import { useText } from '../../hooks/useText';
import { paths } from '../../paths';
import { ConflictDialog, type Conflict } from './ConflictDialog';
import { DetailsSection } from './DetailsSection';
import { ParametersSection } from './parameters/ParametersSection';
import { PoliciesSection } from './PoliciesSection';
import { PreviewButton } from './PreviewButton';
import { ScheduleSection } from './schedule/ScheduleSection';
import { changesBetween, classNamed, readTaskValues, type TaskValues } from './taskValues';
import { TriggersSection } from './TriggersSection';
import { useFaults } from './useFaults';
import { bodyOf, useTaskSaver } from './useTaskSaver';

interface TaskFormProps {
  /** The task that is edited, and what the form starts with. Later values of both are ignored. */
  task: Task | undefined;
  initialValues: TaskValues;
  classes: TaskClass[];
  onReload: () => void;
}

export function TaskForm({ classes, onReload, ...given }: TaskFormProps): ReactNode {
  const [{ task, initialValues }] = useState(given);
  const text = useText();
  const navigate = useNavigate();
  const back = useBackPath(paths.tasks);
  const { toggleNotification } = useNotification();
  const { may } = useAllowed();
  const { showFaults, showRefusal } = useFaults('form.invalid');
  const [conflict, setConflict] = useState<Conflict>();

  const saveTask = useTaskSaver(classes, async (fields) => {
    const choice = await new Promise((settle) => setConflict({ fields, settle }));
    setConflict(undefined);
    if (choice === 'reload') onReload();
    return choice === 'overwrite';
  });

  async function save(values: TaskValues, { setErrors }: FormHelpers<TaskValues>): Promise<void> {
    const { body: whole, faults } = readTaskValues(values, classes);
    const body = task ? changesBetween(bodyOf(task, classes), whole) : whole;
    const inBody = faults.filter(({ path, fault }) => fault === 'badJson' || path[0]! in body);
    if (inBody.length > 0) return showFaults(inBody, { values, setErrors });
    try {
      if (!(await saveTask(body, task))) return;
    } catch (refusal) {
      return showRefusal(refusal, { values, setErrors });
    }
    toggleNotification({ type: 'success', message: text('form.saved') });
    navigate(back);
  }

  const mayEdit = !task || (task.permitted && may('edit-tasks', task.site));
  const title = task?.name ?? text('tasks.new');
  return (
    <Page.Main>
      <Page.Title>{title}</Page.Title>
      <Form
        method={task ? 'PUT' : 'POST'}
        initialValues={initialValues}
        disabled={!mayEdit || task?.declared}
        onSubmit={save}
      >
        {({ values, modified, isSubmitting }) => {
          const taskClass = classNamed(classes, values.taskClass);
          const saveButton = (
            <Button
              type="submit"
              startIcon={<Check />}
              disabled={task && !modified}
              loading={isSubmitting}
            >
              {text('form.save')}
            </Button>
          );
          return (
            <>
              <Layouts.Header
                title={title}
                navigationAction={<BackLink to={back} />}
                primaryAction={mayEdit && saveButton}
              />
              <Layouts.Content>
                {!mayEdit && <Banner variant="primary">{text('form.readOnly')}</Banner>}
                {mayEdit && task?.declared && (
                  <Banner variant="primary">{text('form.declared')}</Banner>
                )}
                <Flex
                  direction="column"
                  alignItems="stretch"
                  gap={6}
                  onKeyDown={keepEnterInPickers}
                >
                  <DetailsSection classes={classes} isNew={!task} mayEnable={mayEdit} />
                  {values.taskClass && (
                    <ParametersSection
                      key={values.taskClass}
                      taskClass={taskClass}
                      action={
                        mayEdit && taskClass?.hasPreview && <PreviewButton taskClass={taskClass} />
                      }
                    />
                  )}
                  <ScheduleSection
                    documentId={task?.documentId}
                    isSuggested={!task && !!taskClass?.suggests}
                  />
                  <TriggersSection />
                  <PoliciesSection />
                </Flex>
              </Layouts.Content>
              <Blocker />
            </>
          );
        }}
      </Form>
      {conflict && <ConflictDialog {...conflict} />}
    </Page.Main>
  );
}

/** Enter confirms a typed date. It must not also save a task whose time is yet to be typed. */
function keepEnterInPickers(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.target as Element).role === 'combobox')
    event.preventDefault();
}
