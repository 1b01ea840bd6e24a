/** Makes a module's functions the methods of a class, just as if the class had declared them. */
export function addMethods(owner: { prototype: object }, functions: object): void {
  for (const [name, value] of Object.entries(functions)) {
    Object.defineProperty(owner.prototype, name, { value, writable: true, configurable: true });
  }
}
