export function readyMadeContext() {
  return {};
}
