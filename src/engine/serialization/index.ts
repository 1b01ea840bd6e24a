/**
 * Deep copies of values, code included, as bytes.
 *
 * Data is copied. The user's functions travel as their text and the current values of the variables they use
 * (user-code.ts). Library code is on both sides already, so it travels by name (names.ts) or as a call to repeat
 * (shippable.ts).
 */
export { deserialize } from './deserialize.ts';
export { registerNames } from './names.ts';
export { CHECK_DATA, DRIVER_ONLY, NAME_AS, SHIP_AS } from './protocols.ts';
export { serialize, type SerializeOptions } from './serialize.ts';
export { shippable } from './shippable.ts';
export { atSite, callSite, siteOf, userStack } from './sites.ts';
