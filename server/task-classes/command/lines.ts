/** The lines of a text. One that reaches `maxLength` comes in pieces, so memory stays flat. */
export async function* linesOf(
  chunks: AsyncIterable<string>,
  maxLength: number,
): AsyncGenerator<string> {
  let [rest, endedInReturn] = ['', false];
  for await (const chunk of chunks) {
    const lines = chunk.slice(endedInReturn && chunk[0] === '\n' ? 1 : 0).split(/\r\n|[\r\n]/);
    endedInReturn = chunk.endsWith('\r');
    for (const [at, line] of lines.entries()) {
      for (rest += line; rest.length > maxLength; rest = rest.slice(maxLength)) {
        yield rest.slice(0, maxLength);
      }
      if (at === lines.length - 1) break;
      yield rest;
      rest = '';
    }
  }
  if (rest) yield rest;
}
