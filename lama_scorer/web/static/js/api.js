import { _, language } from "./i18n.js";

const TIMEOUT_MS = 8000;

const pageGroup = () => document.documentElement.dataset.group;

/** The address of a page in this page's group, whichever group another tab has switched to. */
export function pageUrl(path) {
  const url = new URL(path, location.href);
  const impliesGroup = /^\/(games\/[0-9a-f]+(\/|$)|join\/|pocket)/.test(url.pathname);
  if (pageGroup() && !impliesGroup) url.searchParams.set("group", pageGroup());
  return url.pathname + url.search + url.hash;
}

/** `crypto.randomUUID` does not exist over plain http. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Calls the API, and never throws. Resolves to `{ok, status, data, headers}`; a failure has a
 * `data.detail` to show, and `unreachable` where the same call may work later.
 * `body` is sent as JSON unless it is a Blob. `key` is the Idempotency-Key, `version` If-Match.
 * `group` is by default the page's; null names none.
 */
export async function call(method, path, options = {}) {
  const { body, key, version, etag, timeout = TIMEOUT_MS, group = pageGroup() } = options;
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = Object.entries({
    "Accept-Language": language,
    "Content-Type": isJson && "application/json",
    "Idempotency-Key": key,
    "If-Match": version && `"${version}"`,
    "If-None-Match": etag,
    "Lama-Group": group,
  }).filter(([, value]) => value);
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers,
      body: isJson ? JSON.stringify(body) : body,
      cache: "no-store",
      signal: abort.signal,
    });
    const { ok, status } = response;
    const data = status === 204 || status === 304 ? null : await response.json();
    return { ok, status, data, headers: response.headers, unreachable: status >= 500 };
  } catch {
    const detail = _("No connection. Check the Wi-Fi, then try again.");
    return { ok: false, status: 0, data: { detail }, headers: new Headers(), unreachable: true };
  } finally {
    clearTimeout(timer);
  }
}

const unanswered = new Map();

/** A write that, repeated after its answer was lost, carries the same key and happens once. */
export async function write(method, path, options = {}) {
  const request = JSON.stringify([method, path, options.body, options.version]);
  const key = unanswered.get(request) ?? randomKey();
  unanswered.set(request, key);
  const answer = await call(method, path, { ...options, key });
  if (!answer.unreachable) unanswered.delete(request);
  return answer;
}
