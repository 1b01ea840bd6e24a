// Links keep everything after the `#`, so that no server sees a program. The plain form is `lang=…&code=…` and the
// packed form is `v2=…` or `v1=…`. Either may add `step=…` and `embed=1`. A lesson's link is `lesson=…`.
import * as v from 'valibot';
import { opening as words } from '../../../messages/en/opening.ts';
import { withoutOutputs } from '../../../notebook/notebook.ts';
import { FORMAT_VERSION, languageSchema } from '../../state/playground/description.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { BLANK_PLAYGROUND, type Playground } from '../../state/playground/playground.ts';
import { checkCodeLength, Refusal } from '../../state/playground/refusal.ts';
import { damaged, packPlayground, tooNew, unpackPlayground } from './package.ts';

const PACKED_KEY = `v${FORMAT_VERSION}`;

export interface LinkView {
  embed?: boolean;
  /** The step of the replay to show once the program has run, by its name or its position. */
  step?: string | number;
}

/** Takes off the punctuation that a link picks up from the sentence around it. */
function withoutPunctuation(field: string): string {
  // Code may end in anything, but for a full stop after the end of a statement.
  if (field.startsWith('code=')) return field.replace(/(?<=[)\];}]|%(0A|29|3B|5D|7D))(\.|%E3%80%82)$/i, '');
  const [kept] = /^[^=]*=[\w-]*(\.[\w-]+)?/.exec(field) ?? [field];
  return /^([^\w%]|%[\dA-F]{2})*$/i.test(field.slice(kept.length)) ? kept : field;
}

/** The values are still percent-encoded. */
export function linkFields(hash: string): Map<string, string> {
  const fields = hash.replace(/^#/, '').split('&');
  fields.push(withoutPunctuation(fields.pop()!));
  return new Map(fields.map((field) => [field.split('=', 1)[0], field.replace(/^[^=]*=?/, '')]));
}

export function holdsProgram(hash: string): boolean {
  return [...linkFields(hash).keys()].some((key) => /^(code|lang|lesson|v\d+)$/.test(key));
}

export function linkView(hash: string): LinkView {
  const fields = linkFields(hash);
  const step = fields.get('step') ?? '';
  return {
    embed: fields.get('embed') === '1',
    step: /^\d{1,9}$/.test(step) ? Number(step) : /^[a-z][\w-]*$/.exec(step)?.[0],
  };
}

/** Form encoders write a space as `+`. They never write `%20` or leave a bracket, so elsewhere `+` is itself. */
function decodeText(encoded: string): string {
  return decodeURIComponent(/%20|[ (]/.test(encoded) ? encoded : encoded.replaceAll('+', ' '));
}

function readPlain(fields: Map<string, string>): Playground {
  const language = fields.get('lang') ?? 'typescript';
  if (!v.is(languageSchema, language)) {
    throw new Refusal(words.linkLanguage);
  }
  const encoded = fields.get('code');
  if (encoded === undefined) throw damaged(words.thisLink);
  const code = decodeText(encoded);
  checkCodeLength(code, words.thisLink);
  return { ...BLANK_PLAYGROUND, name: words.linkedProgram, language, code };
}

export async function toBase64Url(blob: Blob): Promise<string> {
  const binary = Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join('');
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64Url(text: string): Blob {
  const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  return new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
}

/** Throws only a `Refusal`. */
export async function readLink(hash: string): Promise<Playground> {
  const fields = linkFields(hash);
  const packed = fields.get(PACKED_KEY) ?? fields.get('v1');
  if (packed === undefined && [...fields.keys()].some((key) => /^v\d+$/.test(key))) throw tooNew(words.thisLink);
  try {
    if (packed === undefined) return readPlain(fields);
    return await unpackPlayground(fromBase64Url(packed), PLAYGROUND_LIMITS.unpackedLinkBytes, words.thisLink);
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(words.thisLink);
  }
}

/** The packed hash, with its `#`, or null where it would be too long to send. */
export async function writeLink(
  playground: Playground,
  maxCharacters: number = PLAYGROUND_LIMITS.sharedLinkCharacters,
): Promise<string | null> {
  const fileBytes = [...playground.files.values()].reduce((sum, { size }) => sum + size, 0);
  if (fileBytes > PLAYGROUND_LIMITS.unpackedLinkBytes / 2) return null;
  // Opening a link runs it, which makes the outputs again.
  const notebook = playground.notebook && withoutOutputs(playground.notebook);
  const hash = `#${PACKED_KEY}=${await toBase64Url(await packPlayground({ ...playground, notebook }))}`;
  return hash.length > maxCharacters ? null : hash;
}

export function withView(link: string, { step, embed }: LinkView): string {
  return `${link}${step === undefined ? '' : `&step=${step}`}${embed ? '&embed=1' : ''}`;
}

/** What comes before the `#` in a link to this site. */
export function siteAddress(): string {
  return location.href.replace(/[?#].*/, '');
}
