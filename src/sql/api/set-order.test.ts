import { expect, test } from 'vitest';
import { inSetOrder } from './set-order.ts';

test.each([
  ['d c b a c', 'd c b a'],
  [
    'employee_id department_id name age gender salary hire_date',
    'name department_id age salary gender employee_id hire_date',
  ],
])('Spark goes through %s as %s', (given, expected) => {
  expect(inSetOrder(given.split(' ')).join(' ')).toBe(expected);
});
