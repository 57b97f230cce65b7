import { useForm } from '@strapi/strapi/admin';
import type { ReactNode } from 'react';
import { useSites, type TaskClass } from '../../api/choices';
import { Input, Select } from '../../components/inputs';
import { Cell, Section } from '../../components/Section';
import { useAllowed } from '../../hooks/useAllowed';
import { useClassText } from '../../hooks/useClassText';
import { useText } from '../../hooks/useText';
import { needsFile, parametersOf, toParamValues } from './parameters/parameters';
import { classNamed, suggestedTiming, type TaskValues } from './taskValues';

interface DetailsProps {
  classes: TaskClass[];
  isNew: boolean;
  /** Even a task that the code owns can be enabled and disabled. */
  mayEnable: boolean;
}

export function DetailsSection({ classes, isNew, mayEnable }: DetailsProps): ReactNode {
  const text = useText();
  const { describeClass } = useClassText();
  const { may } = useAllowed();
  const { data: sites = [] } = useSites();
  const values = useForm('DetailsSection', (form) => form.values as TaskValues);
  const isReadOnly = useForm('DetailsSection', (form) => form.disabled);
  const onChange = useForm('DetailsSection', (form) => form.onChange);
  const taskClass = classNamed(classes, values.taskClass);
  const isOffered = (site: string | null): boolean => isReadOnly || may('edit-tasks', site);

  function adopt(name: string): void {
    const chosen = classNamed(classes, name);
    onChange('params', toParamValues(parametersOf(chosen), {}));
    // A suggestion replaces only what nobody has set.
    const { schedule, triggers, timeZone } = values;
    if (
      isNew &&
      JSON.stringify({ schedule, triggers }) ===
        JSON.stringify(suggestedTiming(taskClass, timeZone))
    ) {
      for (const entry of Object.entries(suggestedTiming(chosen, timeZone))) onChange(...entry);
    }
  }

  return (
    <Section title={text('form.details')}>
      <Cell>
        <Input type="string" name="name" label={text('field.name')} required />
      </Cell>
      <Cell>
        <Input type="string" name="description" label={text('field.description')} />
      </Cell>
      <Cell>
        <Select
          name="taskClass"
          label={text('field.taskClass')}
          hint={describeClass(taskClass)}
          required
          choices={classes
            .filter((each) => !needsFile(each))
            .map(({ name }) => ({ value: name, label: name }))}
          onChange={adopt}
        />
      </Cell>
      <Cell>
        <Select
          name="site"
          label={text('field.site')}
          none={isOffered(null) ? text('site.global') : undefined}
          choices={sites
            .filter(({ key }) => isOffered(key))
            .map(({ key, name }) => ({ value: key, label: name }))}
        />
      </Cell>
      <Cell>
        <Input type="checkbox" name="enabled" label={text('field.enabled')} disabled={!mayEnable} />
      </Cell>
    </Section>
  );
}
