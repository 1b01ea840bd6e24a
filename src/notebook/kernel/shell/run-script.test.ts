import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Driver } from '../../../engine/driver/driver.ts';
import { runBuiltInCommand } from '../../../host/browser/sandbox/commands.ts';
import { disk } from '../../../host/node/disk.ts';
import { Place } from './place.ts';
import { runScript } from './run-script.ts';

function inPage(script: string) {
  const driver = {
    host: { kind: 'page', files: disk, runCommand: runBuiltInCommand },
    log: { notice() {} },
  } as unknown as Driver;
  const place = new Place(driver, null, mkdtempSync(join(tmpdir(), 'shell-')), { WHO: 'me' });
  runScript(place, 'mkdir d; echo -e "b 1\\na 2\\nb 3" > d/x.txt; echo z > d/y.txt; touch d/.hidden');
  const { stdout, stderr } = runScript(place, script);
  return stdout + stderr;
}

test.each([
  ['ls d', 'x.txt\ny.txt\n'],
  ['cat d/*', 'b 1\na 2\nb 3\nz\n'],
  ["head -n 2 'd/x.txt' | tail -1", 'a 2\n'],
  ['tail -n +3 d/x.txt', 'b 3\n'],
  ['head -1 d/*.txt', '==> d/x.txt <==\nb 1\n\n==> d/y.txt <==\nz\n'],
  ['wc -l d/x.txt 2>/dev/null', '3 d/x.txt\n'],
  ['grep b d/x.txt | sort -r', 'b 3\nb 1\n'],
  ['cd d && echo $WHO >> y.txt\ncat y.txt # all', 'z\nme\n'],
  ['cp -r d e; mv e/x.txt .; rm -rf d nothing; ls . e', '.:\ne\nx.txt\n\ne:\ny.txt\n\n'],
  ['hdfs dfs -put d/y.txt z && hadoop fs -cat z', 'z\n'],
  ['cat nothing && rm -r d || ls', 'd\ncat: nothing: No such file or directory\n'],
  ['mv d d/e; ls', 'd\nmv: d cannot go onto or into itself\n'],
  ['git clone x\ncd x\necho gone', 'cd: x: No such file or directory\n'],
  ['rm d', 'rm: d: Is a directory\n'],
  ['ls -S', 'ls: the page has no flag -S\n'],
  ['if [ -d e ]; then\nrm -r d\nfi', "The page's shell has no 'if'.\n"],
  ['awk 1', expect.stringMatching(/^The page cannot run 'awk'/)],
])('the page runs %j', (script, printed) => expect(inPage(script)).toEqual(printed));
