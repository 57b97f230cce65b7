import type { Preview } from '#server/engine/classes/task-class';
import { Button, Modal, Typography } from '@strapi/design-system';
import { Eye } from '@strapi/icons';
import { useForm } from '@strapi/strapi/admin';
import { useState, type ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { TaskClass } from '../../api/choices';
import { usePreview } from '../../api/task-form';
import { Stack } from '../../components/Section';
import { TwoLines } from '../../components/TwoLines';
import { useServerText } from '../../hooks/useServerText';
import { useText } from '../../hooks/useText';
import { readTaskValues, type TaskValues } from './taskValues';
import { useFaults } from './useFaults';

/** How a class gives the date of an entry, at the end of a line. */
const INSTANT = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

/** Lists what a run would touch, with the parameters as they stand in the form. */
export function PreviewButton({ taskClass }: { taskClass: TaskClass }): ReactNode {
  const text = useText();
  const translate = useServerText();
  const { formatDate } = useIntl();
  const { showFaults, showRefusal } = useFaults('preview.invalid');
  const getValues = useForm('PreviewButton', (form) => form.getValues as () => TaskValues);
  const setErrors = useForm('PreviewButton', (form) => form.setErrors);
  const [request, { isLoading }] = usePreview();
  const [preview, setPreview] = useState<Preview>();

  const show = (line: string): string =>
    translate(line).replace(INSTANT, (at) =>
      formatDate(at, { dateStyle: 'medium', timeStyle: 'long' }),
    );

  async function open(): Promise<void> {
    const form = { values: getValues(), setErrors };
    const { body, faults } = readTaskValues(form.values, [taskClass]);
    const ofParams = faults.filter(({ path }) => path[0] === 'params');
    if (ofParams.length > 0) return showFaults(ofParams, form);
    setErrors({});
    await request({ taskClass: body.taskClass, params: body.params, site: body.site })
      .unwrap()
      .then(setPreview, (refusal) => showRefusal(refusal, form));
  }

  return (
    <>
      <Button
        type="button"
        variant="secondary"
        startIcon={<Eye />}
        loading={isLoading}
        onClick={open}
      >
        {text('preview.open')}
      </Button>
      {preview && (
        <Modal.Root open onOpenChange={() => setPreview(undefined)}>
          <Modal.Content aria-describedby={undefined}>
            <Modal.Header closeLabel={text('dialog.close')}>
              <Modal.Title>{text('preview.open')}</Modal.Title>
            </Modal.Header>
            <Modal.Body>
              <Stack gap={3}>
                <Typography fontWeight="semiBold">
                  {text('preview.total', { count: preview.total })}
                </Typography>
                {preview.items.map(({ label, detail }, index) => (
                  <TwoLines key={index} detail={detail && show(detail)}>
                    {show(label)}
                  </TwoLines>
                ))}
                {preview.total > preview.items.length && (
                  <Typography textColor="neutral600">
                    {text('preview.more', { count: preview.total - preview.items.length })}
                  </Typography>
                )}
              </Stack>
            </Modal.Body>
          </Modal.Content>
        </Modal.Root>
      )}
    </>
  );
}
