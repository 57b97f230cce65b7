export const runOnceEn = {} as const;
