// Streamlit's menus take the focus themselves, so that Enter misses the first item, and they lose
// it when an item is chosen.

function focusFirstItem({ target }) {
  if (target.role === "menu") requestAnimationFrame(() => target.querySelector("[role=menuitem]")?.focus());
}

function refocusButton({ target }) {
  const button = document.querySelector("[data-testid=stMenuButtonButton][aria-expanded=true]");
  if (target.closest("[role=menuitem]")) setTimeout(() => button?.focus());
}

export function create() {
  const listening = new AbortController(), options = { capture: true, signal: listening.signal };
  addEventListener("focusin", focusFirstItem, options);
  addEventListener("click", refocusButton, options);
  return { update() {}, remove: () => listening.abort() };
}
