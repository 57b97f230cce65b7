export const contentManagerEn = {} as const;
