// The oldest browser that the pages must work in is that of a television from 2022.
export const CHROMIUM = 85;
export const BROWSERS = [`chrome ${CHROMIUM}`];
