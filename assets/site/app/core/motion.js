const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function motionIsWelcome() {
  return !reduced.matches;
}

/**
 * Animates an element, unless the player wants less motion. Resolves when that is over.
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} [timing]
 */
export async function animate(element, frames, timing = {}) {
  if (!motionIsWelcome()) return;
  const animation = element.animate(frames, { duration: 260, easing: "cubic-bezier(.2,.8,.3,1)", ...timing });
  await animation.finished.catch(() => {});
}

/**
 * Resolves after `ms`, or as soon as `signal` aborts.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function wait(ms, signal) {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    // Even a wait of nothing lets the page paint and take a click.
    const timer = setTimeout(done, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", done);
  });
}
