// Written by tests/studio/declarations.py from Python's types. Change those, not this.

export {};

declare module "../types.js" {
interface Requests {
  "bot.about": { given: Record<string, never>; result: About };
}
}

export interface About {
  name: string;
  title: string;
  version: string;
  host: string | null;
}
