import fc from 'fast-check';
import type { Fault } from '../events/schema.ts';
import type { ScriptedFault } from './faults.ts';

/** For property tests: one to four faults, during a run of about this many tasks. */
export function faultScripts(tasks: number): fc.Arbitrary<ScriptedFault[]> {
  const [id, partition] = [fc.nat(Math.ceil(tasks / 5)), fc.nat(2)];
  const fault = fc.oneof<fc.MaybeWeightedArbitrary<Fault>[]>(
    { weight: 3, arbitrary: fc.record({ kind: fc.constant('killExecutor'), executor: fc.nat(3) }) },
    fc.record({ kind: fc.constant('dropMapOutput'), shuffle: fc.nat(Math.ceil(tasks / 12)), partition }),
    fc.record({ kind: fc.constant('dropBlock'), rdd: id, partition }),
    fc.record({ kind: fc.constant('setMemory'), bytes: fc.nat(2000) }),
    fc.record({ kind: fc.constant('slowExecutor'), executor: fc.nat(3), delayMs: fc.nat(5) }),
    fc.constant({ kind: 'addExecutor' }),
  );
  return fc.array(fc.record({ when: fc.record({ afterTasks: fc.noBias(fc.nat(tasks)) }), fault }), {
    minLength: 1,
    maxLength: 4,
  });
}
