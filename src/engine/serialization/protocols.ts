/** An object with a `[SHIP_AS]()` method is serialized as whatever that returns. */
export const SHIP_AS: unique symbol = Symbol('SHIP_AS');

/** An object whose `[DRIVER_ONLY]` says what it is ('an RDD') is refused, by the name of the variable holding it. */
export const DRIVER_ONLY: unique symbol = Symbol('DRIVER_ONLY');

/** An object with a `[NAME_AS](name)` method is told the variable that driver code stores it in. */
export const NAME_AS: unique symbol = Symbol('NAME_AS');

/** An object's `[CHECK_DATA]()` may throw to refuse it. It is not asked where the object is only used by a class. */
export const CHECK_DATA: unique symbol = Symbol('CHECK_DATA');

export interface Protocols {
  [CHECK_DATA]?(): void;
  [SHIP_AS]?(): unknown;
  [DRIVER_ONLY]?: string;
  [NAME_AS]?(name: string): void;
}
