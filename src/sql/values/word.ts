import { toLong, type Long } from './long.ts';

const bits = new DataView(new ArrayBuffer(8));

/** Of two unsigned 32-bit integers, by their 16-bit parts. */
function highHalfOfProduct(a: number, b: number): number {
  const first = (Math.imul(a >>> 16, b & 0xffff) + (Math.imul(a & 0xffff, b & 0xffff) >>> 16)) | 0;
  const second = (Math.imul(a & 0xffff, b >>> 16) + (first & 0xffff)) | 0;
  return (Math.imul(a >>> 16, b >>> 16) + (first >>> 16) + (second >>> 16)) | 0;
}

/** A 64-bit integer that wraps around, in two halves. It is changed in place, as bigints would each be allocated. */
export class Word {
  high = 0;
  low = 0;

  static of(value: bigint): Word {
    return new Word().set(Number(BigInt.asIntN(32, value >> 32n)), Number(BigInt.asIntN(32, value)));
  }

  set(high: number, low: number): this {
    this.high = high;
    this.low = low;
    return this;
  }

  copy({ high, low }: Word): this {
    return this.set(high, low);
  }

  add({ high, low }: Word): this {
    const sum = (this.low + low) | 0;
    const carry = ((this.low & low) | ((this.low | low) & ~sum)) >>> 31;
    return this.set((this.high + high + carry) | 0, sum);
  }

  multiply({ high, low }: Word): this {
    const carry = highHalfOfProduct(this.low, low);
    return this.set((Math.imul(this.high, low) + Math.imul(this.low, high) + carry) | 0, Math.imul(this.low, low));
  }

  xor({ high, low }: Word): this {
    return this.set(this.high ^ high, this.low ^ low);
  }

  /** To the left, by 1 to 31 bits. */
  rotate(by: number): this {
    const { high, low } = this;
    return this.set((high << by) | (low >>> (32 - by)), (low << by) | (high >>> (32 - by)));
  }

  /** `x ^= x >>> by`, for 1 to 63 bits. */
  foldDown(by: number): this {
    const { high, low } = this;
    if (by >= 32) return this.set(high, low ^ (high >>> (by - 32)));
    return this.set(high ^ (high >>> by), low ^ ((low >>> by) | (high << (32 - by))));
  }

  toLong(): Long {
    bits.setInt32(0, this.high);
    bits.setInt32(4, this.low);
    return Math.abs(this.high) > 2 ** 22 ? bits.getBigInt64(0) : toLong(bits.getBigInt64(0));
  }
}
