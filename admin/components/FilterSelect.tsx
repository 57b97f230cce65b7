import { SingleSelect, SingleSelectOption } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useClasses, useSites } from '../api/choices';
import { useAllowed } from '../hooks/useAllowed';
import { useListQuery } from '../hooks/useListQuery';
import { useText } from '../hooks/useText';

type Value = string | null | undefined;

interface FilterSelectProps {
  label: string;
  value: Value;
  choices: { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

/** A drop-down above a list, which reads "Label: choice". */
export function FilterSelect({ label, value, choices, onChange }: FilterSelectProps): ReactNode {
  const text = useText();
  // A bookmark may name what is no longer offered, and its tasks and jobs may still exist.
  const isOffered = choices.some((choice) => choice.value === value);
  const all = isOffered ? choices : [...choices, { value, label: value ?? text('site.global') }];
  const keyOf = (each: Value): string => (each ? `=${each}` : String(each));
  const chosen = all.find((choice) => choice.value === value)!;

  return (
    <SingleSelect
      size="S"
      aria-label={label}
      value={keyOf(value)}
      customizeContent={() => text('filter.chosen', { label, choice: chosen.label })}
      onChange={(key) => onChange(all.find((choice) => keyOf(choice.value) === key)?.value)}
    >
      {all.map((choice) => (
        <SingleSelectOption key={keyOf(choice.value)} value={keyOf(choice.value)}>
          {choice.label}
        </SingleSelectOption>
      ))}
    </SingleSelect>
  );
}

/** One that is kept in the URL under `name`, and begins with All. */
export function UrlFilter(
  props: { name: string } & Pick<FilterSelectProps, 'label' | 'choices'>,
): ReactNode {
  const { name, label, choices } = props;
  const text = useText();
  const { site, filter, setFilters } = useListQuery();
  return (
    <FilterSelect
      label={label}
      value={name === 'site' ? site : filter(name)}
      choices={[{ value: undefined, label: text('filter.all') }, ...choices]}
      onChange={(value) => setFilters({ [name]: value })}
    />
  );
}

export function SiteFilter(): ReactNode {
  const text = useText();
  const { mayEverywhere } = useAllowed();
  const { data: sites = [] } = useSites();
  const hasGlobal = mayEverywhere('read-tasks') || mayEverywhere('read-jobs');
  const choices = [
    ...(hasGlobal ? [{ value: null, label: text('site.global') }] : []),
    ...sites.map(({ key, name }) => ({ value: key, label: name })),
  ];
  return <UrlFilter name="site" label={text('site.label')} choices={choices} />;
}

export function ClassFilter(): ReactNode {
  const text = useText();
  const { data: classes = [] } = useClasses();
  const choices = classes.map(({ name }) => ({ value: name, label: name }));
  return <UrlFilter name="taskClass" label={text('filter.class')} choices={choices} />;
}
