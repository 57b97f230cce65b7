const lastInLine = new Map<string, Promise<unknown>>();

/** Within a process, work on one document takes turns, in the order in which it was asked for. */
export function inTurn<Result>(
  contentType: string,
  documentId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const document = `${contentType} ${documentId}`;
  const result = (lastInLine.get(document) ?? Promise.resolve()).then(work, work);
  lastInLine.set(document, result);
  return result.finally(() => lastInLine.get(document) === result && lastInLine.delete(document));
}
