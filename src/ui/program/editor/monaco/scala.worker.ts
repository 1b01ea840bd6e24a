// The editor's own Scala compiler. It types the program, and never runs it.
import { expose } from 'comlink';
import { check, complete, describe } from '../../../../scala/advisor.ts';

const advisor = { check, complete, describe };

export type Advisor = typeof advisor;

expose(advisor);
