import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run bench -- [options]

  --only <regex>    the rows whose id matches, also those that a plain run leaves out
  --ours            skip the peers
  --scale <factor>  multiply every number of jobs and samples (default 1)
  --runs <n>        take the median of this many runs (default 3)
  --profile <dir>   write a CPU profile of each of our runs there
  --list            print the rows' ids, and measure nothing`;

export interface Options {
  only: RegExp | undefined;
  withPeers: boolean;
  scale: number;
  runs: number;
  profileFolder: string | undefined;
  list: boolean;
}

export function refuse(reason: string): never {
  console.error(`${reason}\n\n${USAGE}`);
  process.exit(2);
}

export function readOptions(): Options {
  try {
    const { values } = parseArgs({
      options: {
        only: { type: 'string' },
        ours: { type: 'boolean', default: false },
        scale: { type: 'string', default: '1' },
        runs: { type: 'string', default: '3' },
        profile: { type: 'string' },
        list: { type: 'boolean', default: false },
      },
    });
    const [scale, runs] = [Number(values.scale), Number(values.runs)];
    if (!Number.isFinite(scale) || scale <= 0) refuse('--scale takes a number above 0.');
    if (!Number.isInteger(runs) || runs < 1) refuse('--runs takes a whole number from 1.');
    return {
      only: values.only === undefined ? undefined : new RegExp(values.only),
      withPeers: !values.ours,
      scale,
      runs,
      // npm runs scripts in the package's root, wherever it was called.
      profileFolder: values.profile && resolve(process.env.INIT_CWD ?? '.', values.profile),
      list: values.list,
    };
  } catch (error) {
    refuse((error as Error).message);
  }
}
