import type { ReactNode } from 'react';
import { useText } from '../../hooks/useText';
import { Input, Select } from '../../components/inputs';
import { Cell, Section } from '../../components/Section';

const missed = ['once', 'all', 'skip'] as const;
const overlap = ['skip', 'wait', 'allow'] as const;

export function PoliciesSection(): ReactNode {
  const text = useText();
  return (
    <Section title={text('form.policies')} hint={text('form.policiesHint')}>
      <Cell>
        <Select
          name="missed"
          label={text('field.missed')}
          choices={missed.map((value) => ({ value, label: text(`missed.${value}`) }))}
        />
      </Cell>
      <Cell>
        <Select
          name="overlap"
          label={text('field.overlap')}
          choices={overlap.map((value) => ({ value, label: text(`overlap.${value}`) }))}
        />
      </Cell>
      <Cell>
        <Input type="checkbox" name="deleteAfterRun" label={text('field.deleteAfterRun')} />
      </Cell>
    </Section>
  );
}
