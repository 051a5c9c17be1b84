// A line of text whose every other part is bold.

export function create(root) {
  root.style.cssText = "color: var(--st-text-color); font: 15px/1.4 var(--st-font)";
  return {
    update({ parts }) {
      root.replaceChildren(...parts.map((text, index) => (index % 2 ? element("b", {}, text) : text)));
    },
  };
}
