// Commands that install or download. None is run, on any host: each gets a message instead.
import { message, type Message } from '../../../engine/events/message.ts';
import { baseName } from '../../../engine/files/paths.ts';
import type { Place } from './place.ts';
import { wordsOf } from './syntax.ts';

const START = String.raw`(?:^|[;&|])\s*(?:sudo\s+)?`;
const PYTHON_INSTALLER = new RegExp(String.raw`${START}(?:\S+ -m |uv )?(?:pip3?|conda|mamba)\s`);
const SYSTEM_INSTALLER = new RegExp(
  String.raw`${START}(?:apt(?:-get|-key)?|add-apt-repository|update-alternatives|yum|brew)\s`,
);
const DOWNLOADER = new RegExp(String.raw`${START}(?:wget|curl|gdown|kaggle|git\s+clone|gsutil|aws\s+s3)\s`);
const SPARK_ARCHIVE = /\b(?:spark-\S*-bin-\S*|hadoop-\d\S*\.tar\.gz)/;

export const isSetUp = (line: string): boolean =>
  [PYTHON_INSTALLER, SYSTEM_INSTALLER, DOWNLOADER, SPARK_ARCHIVE].some((pattern) => pattern.test(line));

function downloadedFile(line: string): { address: string; name: string } {
  const words = wordsOf(line);
  const address = words.find((word) => word.includes('://')) ?? words.at(-1) ?? '';
  const flag = /\bcurl\s/.test(line) ? /^(-[A-Za-z]*o|--output)$/ : /^(-[a-z]*O|--output-document)$/;
  const named =
    words.find((word, at) => flag.test(words[at - 1] ?? '') && word !== '-') ??
    />\s*(?!\/dev\/)([^\s&]+)/.exec(line)?.[1];
  return { address, name: named ?? baseName(address.split('?')[0]) };
}

/** What to say in the place of a line that `isSetUp`. */
export function explainSetUp(place: Place, line: string): Message {
  const command = line.trim();
  if (PYTHON_INSTALLER.test(line)) return message('cells.noInstall', { command });
  if (SYSTEM_INSTALLER.test(line) || SPARK_ARCHIVE.test(line)) return message('cells.sparkIsReady', { command });
  const { address, name } = downloadedFile(line);
  if (name && place.files.stat(place.resolve(name))) return message('cells.alreadyHere', { name });
  return message(place.driver.host.kind === 'page' ? 'cells.dropInstead' : 'cells.copyInstead', { name, address });
}
