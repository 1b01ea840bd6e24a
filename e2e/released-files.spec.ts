// formats/files-v1 holds Parquet and pickle files as a released version wrote them. Never change them.
import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';

test('Parquet and pickle files of version 1 are read whole', () => {
  const printed = execFileSync(
    process.execPath,
    ['../../../dist/cli/shuffleboard.js', 'submit', '../../fixtures/read-files-v1.py'],
    {
      cwd: 'e2e/formats/files-v1',
      encoding: 'utf8',
    },
  );
  expect(printed.trim().split('\n')).toEqual([
    '{"flag":true,"byte":1,"short":2,"int":3,"long":9007199254740993,"float":1.5,"double":2.5,"decimal":12.34,' +
      '"text":"é山","bytes":"AP8=","day":"2024-02-29","time":"2024-02-29 01:02:03.456789","list":[1,null],' +
      '"map":{"k":[1]},"numbered":{"2":"b","1":"a"},"struct":{"x":1,"y":{"z":"w"}},"folder":"p"}',
    '{"folder":"q"}',
    "{'unit': 'row'} [DenseVector([0.5, 2.0]), SparseVector(4, {3: 1.0})]",
    "[('a', 1), {'k': [2.5, None]}, Row(x=1), datetime.date(2024, 2, 29), Decimal('1.10'), 1180591620717411303424]",
  ]);
});
