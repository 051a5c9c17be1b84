// The table of distances. Cells are updated in place, and only ever through textContent.

export function create(root, channel) {
  const table = element("table", { ariaLabel: "Distances" });
  let names = null, cells = [];
  root.append(table);

  function build(rows) {
    table.replaceChildren();
    cells = rows.map((row, index) => {
      if (row.family !== rows[index - 1]?.family) {
        const heading = element("th", { colSpan: 3, scope: "rowgroup", textContent: row.family });
        table.append(element("tbody", {}, element("tr", { className: "family" }, heading)));
      }
      const button = element("button", {
        type: "button", textContent: row.title, onclick: () => channel.send({ name: row.name }),
      });
      const value = element("td", { className: "value" }), units = element("td", { className: "units" });
      const note = element("td", { className: "note", colSpan: 3 });
      value.dataset.distance = row.name;
      table.lastChild.append(
        element("tr", { className: "row" }, element("th", { scope: "row" }, button), value, units),
        element("tr", {}, note),
      );
      return { button, value, units, note };
    });
  }

  return {
    update({ rows }) {
      const listed = rows.map((row) => row.name).join();
      if (listed !== names) build(rows);
      names = listed;
      // One cause for every row, such as an empty histogram, is said once.
      const isCommon = rows.every((row) => row.note === rows[0].note);
      rows.forEach((row, index) => {
        const { button, value, units, note } = cells[index];
        button.title = row.summary;
        [value.textContent, value.title, value.dataset.value] = [row.text, row.exact, row.exact];
        value.classList.toggle("missing", !Number.isFinite(Number(row.exact)));
        [units.textContent, note.textContent] = [row.units, isCommon && index ? "" : row.note];
      });
    },
  };
}
