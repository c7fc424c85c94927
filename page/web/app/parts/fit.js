// Sizes a board so that all that a move needs is in view together.

/** A board is never lower than this, in pixels, whatever else must then scroll. */
const LEAST = 120;
const MARGIN = 4;

/**
 * Keeps `--board-height` on a table at the most that lets some parts of the screen end within the window. It is found
 * by trying, so a view may put what it likes around its board.
 * @param {HTMLElement} table
 * @param {HTMLElement[]} parts The table and its siblings that must be in view with it.
 * @param {AbortSignal} signal
 */
export function fitBoard(table, parts, signal) {
  const root = document.documentElement;
  let [height, viewport, frame] = [0, '', 0];

  /**
   * @param {number} tried
   * @returns {number[]} Where each part would end on the page, if no results stood above them.
   */
  const bottomsAt = (tried) => {
    table.style.setProperty('--board-height', `${tried}px`);
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const start = (table.parentElement?.getBoundingClientRect().top ?? 0) + scrollY;
    const top = Math.min(...boxes.map((box) => box.top));
    return boxes.map((box) => start + box.bottom - top);
  };

  const fit = () => {
    if (signal.aborted) return;
    const [room, scrolled] = [root.clientHeight - MARGIN, scrollY];
    // Within one window a board only ever shrinks, so that a longer message does not make it jump to and fro.
    const now = `${root.clientWidth} ${room} ${getComputedStyle(table).fontSize}`;
    if (now !== viewport) [viewport, height] = [now, room];
    if (bottomsAt(height).every((bottom) => bottom <= room)) return;
    // A part beside the board may end too low however small the board is.
    const limits = bottomsAt(LEAST).map((bottom) => Math.max(bottom + 0.5, room));
    const fits = (/** @type {number} */ tried) => bottomsAt(tried).every((bottom, index) => bottom <= limits[index]);
    let low = fits(height) ? height : LEAST;
    while (height - low > 2) {
      const middle = Math.floor((low + height) / 2);
      if (fits(middle)) low = middle;
      else height = middle;
    }
    bottomsAt((height = low));
    scrollTo(0, scrolled);
  };

  // Changing a size within the observer's own call would be reported as a loop.
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  };
  const observer = new ResizeObserver(soon);
  for (const part of parts) observer.observe(part);
  addEventListener('resize', soon, { signal });
  signal.addEventListener('abort', () => observer.disconnect());
  fit();
}
