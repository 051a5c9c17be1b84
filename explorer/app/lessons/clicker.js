// Page Up and Page Down turn the page, also while a slider has the focus and would take them itself.

export function create() {
  function turn(event) {
    const name = { PageUp: "previous", PageDown: "next" }[event.key];
    if (!name || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    event.preventDefault();
    document.querySelector(`.st-key-lesson-${name} button`)?.click();
  }

  window.addEventListener("keydown", turn, true);
  return { update() {}, remove: () => window.removeEventListener("keydown", turn, true) };
}
