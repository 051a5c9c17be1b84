// A reload starts a new visit on the server. This hands it what the tab's last visit was showing,
// unless the address now holds another link. Nothing leaves the tab, and closing it forgets all.

const KEY = "histogram-explorer";

export function create(root, channel) {
  return {
    update(data) {
      const kept = JSON.parse(sessionStorage.getItem(KEY));
      if (kept?.saved && kept.visit !== data.visit && kept.saved !== data.saved) {
        if (kept.link === data.link || !data.link) {
          sessionStorage.setItem(KEY, JSON.stringify({ ...kept, visit: data.visit }));
          return channel.send(kept);
        }
      }
      if (!channel.isIdle) return;
      try {
        sessionStorage.setItem(KEY, JSON.stringify(data));
      } catch {
        sessionStorage.removeItem(KEY); // too large: better the link or the preset than a stale copy
      }
    },
  };
}
