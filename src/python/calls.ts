import type { SERVICES } from './driver/services.ts';
import type { taskService } from './executor/task-service.ts';

type DriverServices = { [Name in keyof typeof SERVICES]: Awaited<ReturnType<(typeof SERVICES)[Name]>> };

/** Every call that Python can make, by service. scripts/gateway-stubs.mjs writes Python's stubs from this. */
export type Services = DriverServices & { task: typeof taskService };
