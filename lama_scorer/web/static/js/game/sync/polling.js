// Keeps an open page current. It polls, keeps the screen awake, and notices new releases.
const POLL_MS = 1000;
export const POLL_TIMEOUT_MS = 4000;
const ownRelease = new URL(import.meta.url).pathname.split("/")[2];

/**
 * Calls `poll` each second while the page is seen or `hasWork()`, and at once on waking.
 * When `poll` resolves to false, it rests until the next waking. Returns a function that wakes it.
 */
export function keepPolling(poll, hasWork = () => false) {
  let timer;
  let latest = 0;
  async function run() {
    clearTimeout(timer);
    // A request that hung while the phone slept must not hold up the next, nor double the loop.
    const turn = ++latest;
    const began = Date.now();
    const goesOn = document.hidden && !hasWork() ? true : await poll().catch(reportError);
    if (goesOn !== false && turn === latest)
      timer = setTimeout(run, POLL_MS - (Date.now() - began));
  }
  document.addEventListener("visibilitychange", run);
  addEventListener("online", run);
  addEventListener("pageshow", (event) => event.persisted && run());
  run();
  return run;
}

export function isFromNewRelease(answer) {
  return (answer.headers.get("Lama-Release") ?? ownRelease) !== ownRelease;
}

/** Before iOS 18.4 an installed app is granted a wake lock, but its screen goes dark all the same. */
function isOldIosApp() {
  const [, major = 0, minor = 0] =
    navigator.userAgent.match(/(?:OS |Version\/)(\d+)[_.](\d+)/) ?? [];
  return navigator.standalone && (major < 18 || (Number(major) === 18 && minor < 4));
}

export const canStayAwake = Boolean(navigator.wakeLock) && !isOldIosApp();
let wakeLock = null;
let wantsLock = false;

/**
 * Call on every poll: the browser drops the lock whenever the page is hidden. Resolves to whether
 * the page has it, or to undefined where the browser offers none, as over plain http.
 */
export async function keepAwake(isWanted) {
  wantsLock = isWanted;
  if (!canStayAwake || document.hidden) return undefined;
  const hasLock = () => Boolean(wakeLock && !wakeLock.released);
  if (isWanted && !hasLock()) {
    const granted = await navigator.wakeLock.request("screen").catch(() => null);
    if (hasLock()) granted?.release();
    else wakeLock = granted;
  } else if (!isWanted) await wakeLock?.release();
  return hasLock();
}

// WebKit grants the lock only right after a tap.
document.addEventListener("click", () => keepAwake(wantsLock));
