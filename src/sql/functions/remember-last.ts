/** For what is costly to make from an argument that is nearly always the same in every row, such as a pattern. */
export function rememberLast<Made, Given = string>(make: (given: Given) => Made): (given: Given) => Made {
  let last: { given: Given; made: Made } | undefined;
  return (given) => {
    if (!last || last.given !== given) last = { given, made: make(given) };
    return last.made;
  };
}
