// Sends a file to be imported, and follows the lines of progress in the answer.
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

/** Resolves to `{report}` or `{problem}`, and never throws. `key` is the Idempotency-Key. */
export async function upload(file, options, { key, signal, onProgress }) {
  const query = new URLSearchParams({ ...options, progress: true });
  const headers = {
    "Accept-Language": language,
    "Lama-Group": document.documentElement.dataset.group,
    ...(key && { "Idempotency-Key": key }),
  };
  const request = { method: "POST", headers, body: file, signal };
  const unreachable = {
    problem: { detail: _("The server cannot be reached. Check the Wi-Fi, then try again.") },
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
