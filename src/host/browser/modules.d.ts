/** Provided by build/sandbox-runtime.ts. */
declare module 'virtual:sandbox-runtime' {
  /** The script that every worker in the sandbox starts from. */
  export const bootstrap: string;
  export const chunks: Record<string, { imports: string[]; load(): Promise<{ default: string }> }>;
}
