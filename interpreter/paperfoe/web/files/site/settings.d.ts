// editions.py writes settings.js.

export const SETTINGS: import("../page/messages.js").SiteSettings;
