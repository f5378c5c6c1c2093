// JSON requests to this site. Every failure is an ApiError; status 0 means no answer.
import { gettext } from "./wording.js";

const TIMEOUT_MS = 10000;
const TOO_OLD = gettext("This browser is too old for this site. Please use Safari 16, Firefox 115, Chrome 109 or a later one.");

export class ApiError extends Error {
  constructor(status, { code = "unavailable", detail } = {}) {
    super(detail ?? gettext("The site cannot be reached just now. Please try again."));
    this.status = status;
    this.code = code;
  }

  get isTemporary() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];

async function send(path, options, timeoutMs = TIMEOUT_MS) {
  if (!AbortSignal.timeout) throw new ApiError(400, { code: "old_browser", detail: TOO_OLD });
  let response, body;
  try {
    const url = path.startsWith("/") ? path : `/api/v1/${path}`;
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(timeoutMs) });
    body = response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(response?.ok === false ? response.status : 0);
  }
  if (!response.ok) throw new ApiError(response.status, body);
  return body;
}

/** `path` is under /api/v1/ unless it starts with a slash. */
export const get = (path, timeoutMs) => send(path, {}, timeoutMs);

export async function csrfHeader() {
  // The front page sets the cookie, for pages that have no form of their own.
  if (!csrfToken()) await fetch("/", { method: "HEAD", signal: AbortSignal.timeout?.(TIMEOUT_MS) }).catch(() => {});
  return { "X-CSRFToken": csrfToken() ?? "" };
}

async function change(method, path, body) {
  const headers = { "Content-Type": "application/json", ...(await csrfHeader()) };
  return send(path, { method, headers, body: JSON.stringify(body) });
}

export const post = (path, body = {}) => change("POST", path, body);
export const remove = (path, body = {}) => change("DELETE", path, body);
