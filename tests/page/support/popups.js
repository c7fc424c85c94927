// The texts that rise from a board, and are gone before a test could look.

/** Begins to note them. Gives a function that lists them so far. */
export async function notePopups(page) {
  const noted = await page.evaluateHandle(() => {
    const texts = [];
    const note = (changes) =>
      texts.push(...changes.flatMap((it) => [...it.addedNodes].map((node) => node.textContent)));
    new MutationObserver(note).observe(document.querySelector('.grid > .over'), { childList: true });
    return texts;
  });
  return () => noted.jsonValue();
}
