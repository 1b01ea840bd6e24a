declare module 'scalameta-parsers' {
  const parsers: { parseSource(text: string, options: { dialect: string }): unknown };
  export default parsers;
}
