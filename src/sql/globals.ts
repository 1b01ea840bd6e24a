// What the ready-made `spark` offers, declared for the editor.
import type { SparkSession } from './api/spark-session.ts';

declare global {
  interface ReadyMadeSession extends Pick<SparkSession, keyof SparkSession> {}
}
