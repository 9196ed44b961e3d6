// The npm packages, which are installed in the working directory: the user's cache.
import { createRequire } from 'node:module';
import { join } from 'node:path';

export const installed = createRequire(join(process.cwd(), 'package.json'));
