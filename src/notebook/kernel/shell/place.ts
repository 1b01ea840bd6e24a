import type { Driver } from '../../../engine/driver/driver.ts';
import type { Message } from '../../../engine/events/message.ts';
import type { Site } from '../../../engine/events/schema.ts';
import type { FileSystem } from '../../../engine/files/file-system.ts';
import { childOf, splitUrl } from '../../../engine/files/paths.ts';

/** Where a command runs. */
export class Place {
  readonly driver: Driver;
  readonly files: FileSystem;
  readonly site: Site | null;
  readonly variables: Record<string, string>;
  /** The working folder, which `cd` changes for the rest of a script. */
  folder: string;

  constructor(driver: Driver, site: Site | null, folder = '.', variables: Record<string, string> = {}) {
    this.driver = driver;
    this.files = driver.host.files;
    this.site = site;
    this.variables = variables;
    this.folder = this.files.resolve(folder);
  }

  resolve(path: string): string {
    const isRelative = !path.startsWith('/') && !splitUrl(path).scheme;
    return this.files.resolve(isRelative ? childOf(this.folder, path) : path);
  }

  notice(notice: Message): void {
    this.driver.log.notice(notice, this.site);
  }
}
