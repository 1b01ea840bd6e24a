import * as v from 'valibot';

export interface Preference<Value> {
  read(): Value;
  write(value: Value): void;
}

/** A small value kept in this browser, which the page can do without: where storage fails, it is just forgotten. */
export function preference<Value>(
  name: string,
  schema: v.GenericSchema<unknown, Value>,
  initial: Value,
): Preference<Value> {
  const key = `shuffleboard.${name}`;
  return {
    read() {
      try {
        return v.parse(schema, JSON.parse(localStorage.getItem(key) ?? ''));
      } catch {
        return initial;
      }
    },
    write(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // Saving the user's work reports full or blocked storage.
      }
    },
  };
}
