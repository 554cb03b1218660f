// Sends a file to be imported, and follows the lines of progress in the answer.
import { randomKey } from "../api.js";
import { _, language } from "../i18n.js";

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * The file and the options as one multipart body, as many answers would not fit in an address.
 * It is not a FormData, which gets a new boundary each time: a retry must send the very same bytes.
 */
export function packed(file, options) {
  const boundary = randomKey();
  const part = (field, content) => [
    `--${boundary}\r\nContent-Disposition: form-data; ${field}\r\n\r\n`,
    content,
    "\r\n",
  ];
  const parts = [
    ...Object.entries(options).flatMap(([name, value]) => part(`name="${name}"`, String(value))),
    ...part('name="file"; filename="file"', file),
    `--${boundary}--\r\n`,
  ];
  return new Blob(parts, { type: `multipart/form-data; boundary=${boundary}` });
}

/** Resolves to `{report}` or `{problem}`, and never throws. `key` is the Idempotency-Key. */
export async function upload(body, { isPreview, key, signal, onProgress }) {
  const query = new URLSearchParams({ dry_run: isPreview, progress: true });
  const headers = {
    "Accept-Language": language,
    "Content-Type": body.type,
    "Lama-Group": document.documentElement.dataset.group,
    ...(key && { "Idempotency-Key": key }),
  };
  const request = { method: "POST", headers, body, signal };
  const unreachable = {
    problem: { detail: _("No connection. Check the Wi-Fi, then try again.") },
  };
  try {
    const response = await fetch(`/api/v1/imports?${query}`, request);
    if (!response.ok) return { problem: await response.json() };
    let last = unreachable;
    for await (const line of linesOf(response)) {
      if (line.progress) onProgress(line.progress);
      else last = line;
    }
    return last;
  } catch {
    return unreachable;
  }
}
