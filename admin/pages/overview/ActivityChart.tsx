import type { ReactNode } from 'react';
import { useIntl } from 'react-intl';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import { useTheme } from 'styled-components';
import type { Activity } from '../../api/insight';

export interface ActivityChartProps {
  activity: Activity;
  name: string;
  color: 'primary600' | 'danger600' | 'secondary600';
  measure: (step: Activity['steps'][number]) => number | null;
  format: (value: number) => string;
}

const DAY_MS = 86_400_000;

/** The only file that imports recharts, which is loaded when a chart is first drawn. */
export default function ActivityChart({
  activity,
  name,
  color,
  measure,
  format,
}: ActivityChartProps): ReactNode {
  const { colors, borderRadius } = useTheme();
  const { formatDate } = useIntl();
  const clock = { hour: 'numeric', minute: '2-digit' } as const;
  const spansDays = activity.stepMs * activity.steps.length > DAY_MS;
  const axis = {
    tick: { fill: colors.neutral600, fontSize: 11 },
    tickLine: false,
    axisLine: false,
  };

  return (
    <ResponsiveContainer>
      <BarChart
        title={name}
        data={activity.steps.map((step) => ({ at: step.at, value: measure(step) }))}
        margin={{ top: 8, right: 12, bottom: 0, left: 0 }}
        barCategoryGap="10%"
      >
        <CartesianGrid vertical={false} stroke={colors.neutral150} />
        <XAxis
          {...axis}
          dataKey="at"
          minTickGap={40}
          tickFormatter={(at) =>
            formatDate(at, spansDays ? { month: 'short', day: 'numeric' } : clock)
          }
        />
        <YAxis {...axis} width="auto" allowDecimals={false} tickFormatter={format} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: colors.neutral150 }}
          labelFormatter={(at) => formatDate(String(at), { weekday: 'short', ...clock })}
          formatter={(value) => format(Number(value))}
          itemStyle={{ color: colors.neutral800 }}
          contentStyle={{
            borderRadius,
            borderColor: colors.neutral200,
            background: colors.neutral0,
            color: colors.neutral600,
            fontSize: 12,
          }}
        />
        <Bar
          dataKey="value"
          name={name}
          fill={colors[color]}
          radius={[2, 2, 0, 0]}
          isAnimationActive={false}
        />
      </BarChart>
    </ResponsiveContainer>
  );
}
