// Asks the server for something that it keeps no record of. What is thrown is in words for the user.

import { download } from "./dom.js";

const UNHEARD = "The server did not answer. Try again in a moment.";
const TOO_LARGE = "That is too large for a course file.";

export async function post(path, content) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  const response = await fetch(new URL(path, document.baseURI), { method: "POST", body }).catch(() => null);
  if (response?.ok) return response;
  const refusal = response?.status === 400 && (await response.json()).refusal;
  throw new Error(refusal || (response?.status === 413 ? TOO_LARGE : UNHEARD));
}

export const fetched = async (path, content) => (await post(path, content)).json();

export const saved = async (path, content, name) => download(await (await post(path, content)).blob(), name);

// Says in `status` that the work is under way, and then only what went wrong.
export async function reporting(status, words, work) {
  status.textContent = words;
  try {
    await work();
    if (status.textContent === words) status.textContent = "";
  } catch (error) {
    status.textContent = error.message;
  }
}
