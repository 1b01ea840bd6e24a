// AES. As in Spark, the initial vector comes first in what is encrypted.
import { cbc, ecb, gcm } from '@noble/ciphers/aes.js';
import { concatBytes, randomBytes } from '@noble/ciphers/utils.js';
import { illegalArgument, runtimeError, SqlError } from '../errors.ts';
import { BINARY, STRING } from '../types/data-type.ts';
import { family, type Declaration } from './declaration.ts';
import { orNull } from './or-null.ts';

interface Mode {
  padding: string;
  vectorLength: number;
  cipher(
    key: Uint8Array,
    vector: Uint8Array,
    extra: Uint8Array,
  ): Record<'encrypt' | 'decrypt', (bytes: Uint8Array) => Uint8Array>;
}

const MODES = new Map<string, Mode>([
  ['ECB', { padding: 'PKCS', vectorLength: 0, cipher: (key) => ecb(key) }],
  ['CBC', { padding: 'PKCS', vectorLength: 16, cipher: (key, vector) => cbc(key, vector) }],
  ['GCM', { padding: 'NONE', vectorLength: 12, cipher: gcm }],
]);

function modeOf(name: string, padding: string, key: Uint8Array, extra: Uint8Array): Mode {
  if (![16, 24, 32].includes(key.length))
    throw illegalArgument(
      'INVALID_PARAMETER_VALUE.AES_KEY_LENGTH',
      `A key has 16, 24 or 32 bytes, and this has ${key.length}.`,
    );
  const mode = MODES.get(name.toUpperCase());
  if (mode && ['DEFAULT', mode.padding].includes(padding.toUpperCase()) && (extra.length === 0 || mode.cipher === gcm))
    return mode;
  const message = 'The modes are ECB and CBC with PKCS padding, and GCM with none. Only GCM takes additional data.';
  throw new SqlError('SparkRuntimeException', 'UNSUPPORTED_FEATURE.AES_MODE', message);
}

function encrypt(
  input: Uint8Array,
  key: Uint8Array,
  name: string,
  padding: string,
  given: Uint8Array,
  extra: Uint8Array,
): Uint8Array {
  const { vectorLength, cipher } = modeOf(name, padding, key, extra);
  const vector = given.length > 0 ? given : randomBytes(vectorLength);
  if (vector.length === vectorLength) return concatBytes(vector, cipher(key, vector, extra).encrypt(input));
  throw illegalArgument(
    'INVALID_PARAMETER_VALUE.AES_IV_LENGTH',
    `${name} takes an initial vector of ${vectorLength} bytes.`,
  );
}

function decrypt(input: Uint8Array, key: Uint8Array, name: string, padding: string, extra: Uint8Array): Uint8Array {
  const { vectorLength, cipher } = modeOf(name, padding, key, extra);
  try {
    return cipher(key, input.slice(0, vectorLength), extra).decrypt(input.slice(vectorLength));
  } catch {
    throw runtimeError(
      'INVALID_PARAMETER_VALUE.AES_CRYPTO_ERROR',
      'The key is wrong, or the input is damaged. Use `try_aes_decrypt` to get NULL instead.',
    );
  }
}

const START = 'input, key, mode = "GCM", padding = "DEFAULT"';
const TAKES = [BINARY, BINARY, STRING, STRING, BINARY];
const DECRYPT: Declaration = {
  help: 'Decrypts bytes with AES.',
  signature: `${START}, aad = ""`,
  takes: TAKES,
  nullable: true,
  run: decrypt,
};

export const CIPHERS = family({
  aes_encrypt: {
    help: 'Encrypts bytes with AES.',
    signature: `${START}, iv = "", aad = ""`,
    takes: TAKES,
    nullable: true,
    volatile: true,
    run: encrypt,
  },
  aes_decrypt: DECRYPT,
  try_aes_decrypt: orNull(DECRYPT),
});
