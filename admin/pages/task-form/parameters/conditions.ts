export const operators = ['$eq', '$ne', '$containsi', '$lt', '$gt', '$null', '$notNull'] as const;
export type Operator = (typeof operators)[number];

export interface Condition {
  field: string;
  operator: Operator;
  value: string | number | boolean;
}

export const takesValue = (operator: Operator): boolean =>
  operator !== '$null' && operator !== '$notNull';

/** Filters as conditions that must all hold. Null if they say more than such a list can. */
export function toConditions(json: string | null | undefined): Condition[] | null {
  try {
    const { $and = [], ...plain } = JSON.parse(json || '{}');
    const conditions = [plain, ...$and]
      .flatMap((part) => Object.entries(part))
      .flatMap(([field, test]) =>
        Object.entries(typeof test === 'object' ? test! : { $eq: test }).map(
          ([operator, value]) => ({
            field,
            operator: operator as Operator,
            value,
          }),
        ),
      );
    const isPlain = ({ field, operator, value }: Condition): boolean =>
      !field.startsWith('$') &&
      operators.includes(operator) &&
      (takesValue(operator) ? typeof value !== 'object' : value === true);
    return conditions.every(isPlain) ? conditions : null;
  } catch {
    return null;
  }
}

export function fromConditions(conditions: Condition[]): string | null {
  const $and = conditions.map(({ field, operator, value }) => ({
    [field]: { [operator]: takesValue(operator) ? value : true },
  }));
  return $and.length > 0 ? JSON.stringify({ $and }, null, 2) : null;
}
