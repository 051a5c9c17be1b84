// A slider that reports while it is dragged, beside a box for an exact value.

export function create(root, channel) {
  const range = element("input", { type: "range" });
  const exact = element("input", { type: "number", step: "any" });
  const label = element("span"), help = element("small");
  let dragging = false;
  root.append(element("label", {}, label, exact), range, help);

  range.onpointerdown = () => (dragging = true);
  range.onpointerup = range.onpointercancel = () => (dragging = false);
  range.oninput = () => {
    exact.value = range.value;
    channel.send({ value: range.valueAsNumber });
  };
  exact.onchange = () => channel.send({ value: exact.value === "" ? null : exact.valueAsNumber });

  let seen;
  return {
    update(data) {
      Object.assign(range, { min: data.start, max: data.stop, step: data.step, ariaLabel: data.label });
      Object.assign(exact, { placeholder: data.placeholder, ariaLabel: `${data.label}, exact value` });
      [label.textContent, help.textContent] = [data.label, data.help];
      // Python's value is out of date while a newer one is on its way.
      const state = [data.value, data.position, data.answered].join();
      if (dragging || !channel.isIdle || state === seen) return;
      seen = state;
      [range.value, exact.value] = [data.position, data.value ?? ""];
    },
  };
}
