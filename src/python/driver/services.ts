import type { Driver } from '../../engine/driver/driver.ts';
import type { Site } from '../../engine/events/schema.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { contextService } from './context-service.ts';
import { programService } from './program-service.ts';
import { rddService } from './rdd-service.ts';
import type { Caller, Service } from './service.ts';

/** What `gateway.call("service.function", ...)` reaches. A library's entry imports its service when first called. */
export const SERVICES = {
  program: () => programService,
  context: () => contextService,
  rdd: () => rddService,
  sql: async () => (await import('../sql/service.ts')).sqlService,
  notebook: async () => (await import('./notebook-service.ts')).notebookService,
  streaming: async () => (await import('./streaming-service.ts')).streamingService,
  ml: async () => (await import('../ml/service.ts')).mlService,
} satisfies Record<string, () => Service | Promise<Service>>;

const loaded = new Map<string, Service>();

export function callService(name: string, driver: Driver, site: Site | null, args: unknown[]): unknown {
  const [serviceName, functionName] = name.split('.');
  const caller: Caller = {
    driver,
    site,
    get application() {
      if (!driver.active) throw new SparkError('Cannot call methods on a stopped SparkContext.');
      return driver.active;
    },
  };
  const call = (service: Service): unknown => {
    loaded.set(serviceName, service);
    if (!Object.hasOwn(service, functionName)) throw new Error(`The gateway has no function ${name}.`);
    return service[functionName](caller, ...(args as never[]));
  };
  const service: Service | Promise<Service> =
    loaded.get(serviceName) ?? SERVICES[serviceName as keyof typeof SERVICES]();
  return service instanceof Promise ? service.then(call) : call(service);
}
