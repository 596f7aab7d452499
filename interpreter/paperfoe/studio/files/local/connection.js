// A lane that is a process of the server's. Its answers come as lines of JSON.

import { lost, post } from "./posting.js";

/** @returns {import("../types.js").Connection} */
export function connect() {
  const address = `lanes/${crypto.randomUUID()}`;
  return {
    async send(asking, heed) {
      const { body } = await post(address, asking);
      const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
      let unfinished = "";
      while (reader) {
        const { value, done } = await reader.read().catch(lost);
        if (done) return;
        const lines = value.split("\n");
        lines[0] = unfinished + lines[0];
        unfinished = lines.pop() ?? "";
        for (const line of lines) heed(JSON.parse(line));
      }
    },
    // If the server has gone, so has the process.
    close: () => void fetch(address, { method: "DELETE", keepalive: true }).catch(() => {}),
  };
}
