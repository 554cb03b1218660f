// Keeping an open page current: polls, the screen's wake lock, and new releases.
const POLL_MS = 1000;
export const POLL_TIMEOUT_MS = 4000;
const ownRelease = new URL(import.meta.url).pathname.split("/")[2];

/**
 * Calls `poll` each second while the page is seen or `hasWork()`, and at once on waking.
 * It ends when `poll` resolves to false.
 */
export function keepPolling(poll, hasWork = () => false) {
  let timer;
  let latest = 0;
  let hasEnded = false;
  async function run() {
    if (hasEnded) return;
    clearTimeout(timer);
    // A request that hung while the phone slept must not hold up the next, nor double the loop.
    const turn = ++latest;
    const began = Date.now();
    if (!document.hidden || hasWork()) hasEnded ||= (await poll()) === false;
    if (turn === latest) timer = setTimeout(run, POLL_MS - (Date.now() - began));
  }
  document.addEventListener("visibilitychange", run);
  addEventListener("online", run);
  addEventListener("pageshow", (event) => event.persisted && run());
  run();
}

export function isFromNewRelease(answer) {
  return (answer.headers.get("Lama-Release") ?? ownRelease) !== ownRelease;
}

let wakeLock = null;

/** Call on every poll: the browser drops the lock whenever the page is hidden. Needs https. */
export async function keepAwake(isWanted) {
  if (!navigator.wakeLock || document.hidden) return;
  const held = await wakeLock;
  if (!isWanted) held?.release();
  else if (!held || held.released)
    wakeLock = navigator.wakeLock.request("screen").catch(() => null);
}
