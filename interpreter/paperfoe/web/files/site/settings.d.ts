// editions.py writes settings.js.

export const SETTINGS: import("./messages.js").SiteSettings;
