import { Badge, Flex } from '@strapi/design-system';
import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import type { Choice } from '../../components/inputs';
import { PlainTable } from '../../components/PlainTable';
import { TwoLines } from '../../components/TwoLines';
import { useClassText } from '../../hooks/useClassText';
import { useText } from '../../hooks/useText';
import type { Parameter } from '../task-form/parameters/parameters';

export function ParameterTable({ parameters }: { parameters: Parameter[] }): ReactNode {
  const text = useText();
  const { describeParameter } = useClassText();
  const { formatList, formatNumber } = useIntl();
  const listed = (items: string[]): string => formatList(items, { style: 'narrow' });

  /** Empty for what amounts to no value. */
  function show(value: unknown, choices: Choice[]): string {
    if (typeof value === 'boolean') return text(`value.${value}`);
    if (typeof value === 'number') return formatNumber(value, { maximumFractionDigits: 20 });
    if (typeof value === 'string') {
      return choices.find((choice) => choice.value === value)?.label ?? value;
    }
    if (Array.isArray(value)) return listed(value.map((item) => show(item, choices)));
    return Object.keys(value ?? {}).length > 0 ? JSON.stringify(value) : '';
  }

  function cellsOf(parameter: Parameter): ReactNode[] {
    const { input, required, schema } = parameter;
    const { label, hint, choices } = describeParameter(parameter);
    return [
      <TwoLines key="name" detail={hint}>
        {label}
      </TwoLines>,
      <Flex key="kind" gap={2}>
        {input === 'choice'
          ? listed(choices.map((choice) => choice.label))
          : text(`input.${input as Exclude<typeof input, 'hidden'>}`)}
        {required && <Badge size="S">{text('classes.required')}</Badge>}
      </Flex>,
      (!schema.secret && show(schema.default, choices)) || text('list.nothing'),
    ];
  }

  return (
    <PlainTable
      columns={[text('classes.parameter'), text('classes.kind'), text('classes.default')]}
      widths={['50%', '30%']}
      rows={parameters.map((parameter) => ({ key: parameter.name, cells: cellsOf(parameter) }))}
    />
  );
}
