/** Provided by build/sandbox-runtime.ts. */
declare module 'virtual:sandbox-runtime' {
  /** The script that every worker in the sandbox starts from. */
  export const bootstrap: string;
  export const chunks: Record<string, { imports: string[]; load(): Promise<{ default: string }> }>;
}

/** Provided by build/python-files.ts. */
declare module 'virtual:python-archive' {
  /** The address of the compiled `pyspark` package. */
  export const archive: string;
  /** It changes whenever a snapshot would. */
  export const snapshotKey: string;
  /** The size of all of Python's files. */
  export const downloadBytes: number;
}
