import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseEnv } from 'node:util';

export interface Login {
  email: string;
  password: string;
}

const secret = (bytes = 24): string => randomBytes(bytes).toString('base64url');

/** Writes the demo's secrets to an env file, unless it exists, and returns the login in it. */
export function ensureSecrets(envFile: string): Login {
  if (!existsSync(envFile)) {
    const lines = [
      `APP_KEYS=${secret()},${secret()}`,
      `ADMIN_JWT_SECRET=${secret()}`,
      `API_TOKEN_SALT=${secret()}`,
      `TRANSFER_TOKEN_SALT=${secret()}`,
      `ENCRYPTION_KEY=${secret()}`,
      'DEMO_EMAIL=admin@example.com',
      `DEMO_PASSWORD=Demo1${secret(9)}`,
    ];
    writeFileSync(envFile, `${lines.join('\n')}\n`, { mode: 0o600 });
  }

  const { DEMO_EMAIL: email, DEMO_PASSWORD: password } = parseEnv(readFileSync(envFile, 'utf8'));
  if (!email || !password) {
    throw new Error(`${envFile} needs DEMO_EMAIL and DEMO_PASSWORD. Delete it to get new secrets.`);
  }
  return { email, password };
}
