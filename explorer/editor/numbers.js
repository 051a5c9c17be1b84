// Rounding and showing numbers.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const largest = (values) => values.reduce((a, b) => Math.max(a, b), 0);

// Formats are slow to make, so each is made once.
function formatter(digits, notation, smallest, tooLarge) {
  const [usual, scientific] = [notation, "scientific"].map((notation) =>
    new Intl.NumberFormat("en", { notation, maximumSignificantDigits: digits }));
  return (value) => (value && (value < smallest || value >= tooLarge) ? scientific : usual).format(value);
}
const shown = formatter(6, "standard", 1e-4, 1e9), compact = formatter(3, "compact", 1e-3, 1e15);

function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10].find((step) => step * power >= value);
}
