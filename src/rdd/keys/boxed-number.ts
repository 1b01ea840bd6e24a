/** A number that says what type it has, as Scala's `1.0` must in order not to print as `1`. */
export abstract class BoxedNumber {
  abstract readonly value: number;

  valueOf(): number {
    return this.value;
  }
}
