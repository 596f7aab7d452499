// Requests to the server on this computer.

const LOST = "paperfoe is not answering. If it has stopped, start `paperfoe studio` again, and go on here.";

/**
 * Rejects in words for the designer.
 * @param {string} address
 * @param {object} message
 */
export async function post(address, message) {
  const posting = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(message),
  };
  const response = await fetch(address, posting).catch(lost);
  if (response.ok) return response;
  if (response.status === 403) throw new Error(await response.text());
  throw new Error(`paperfoe could not do that (${response.statusText}). The terminal may say more.`);
}

export const lost = () => Promise.reject(new Error(LOST));
