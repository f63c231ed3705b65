// The controls of `explorer.py`. Only text and attributes are ever set here; nothing is read as markup or as code.

const section = document.getElementById("explorer");
const game = JSON.parse(section.dataset.game);
const entries = [...section.querySelectorAll(".entry")];
const LONGEST_FRACTION = 18; // digits; a longer one is shown rounded

const startingPoint = () => ({ values: game.sliders.map(({ start }) => valueOf(start)), zeros: [] });
let point = startingPoint();

// Numbers as they are shown

const isShort = (x) => isExact(x) && x.low.join("").length <= LONGEST_FRACTION;

/** Such as "= 0.25" or "≈ 0.3333". */
function decimal(x) {
  const order = signsOf(x) & NIL ? 0 : Math.round((bitsOf(x.low[0]) - bitsOf(x.low[1])) * Math.log10(2));
  if (Math.abs(order) > 300) {
    const scale = exactly([10n ** BigInt(Math.abs(order)), 1n]); // a float would overflow
    return `${decimal(multiply(x, order < 0 ? scale : inverse(scale)))}e${order}`.replace("-", "−");
  }
  const rounded = signsOf(x) & NIL ? 0 : toFloat(x);
  const digits = String(Number(rounded.toPrecision(Math.abs(rounded) < 100 ? 4 : 6)));
  const read = parse(digits);
  return `${isExact(x) && read && overlap(x, read) ? "=" : "≈"} ${digits.replaceAll("-", "−")}`;
}

function asText(x) {
  if (!isExact(x)) return decimal(x);
  const [top, bottom] = x.low;
  const isDecimal = bottom > 8n && decimal(x)[0] === "=";
  return isDecimal ? decimal(x).slice(2) : (bottom > 1n ? `${top}/${bottom}` : `${top}`).replace("-", "−");
}

function mathml(tag, ...children) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...children);
  return element;
}

/** Beside other terms a fraction is stacked, and a negative number has brackets. Alone, it has its decimal too. */
function written(x, slot) {
  const [top, bottom] = x.low;
  const isOperand = slot.classList.contains("operand");
  const isAlone = !isOperand && slot.parentNode.localName === "math" && !slot.nextSibling;
  const bracketed = (...parts) => [mathml("mo", "("), mathml("mrow", ...parts), mathml("mo", ")")];
  if (!isShort(x)) {
    const rounded = mathml("mn", decimal(x).replace("= ", "").replace(" ", ""));
    return isOperand ? bracketed(rounded) : [rounded];
  }
  const isCoefficient = slot.classList.contains("coefficient") && slot.nextSibling.textContent !== "⋅";
  if (isCoefficient && top === 1n && bottom === 1n) return [];
  const both = bottom === 1n ? [magnitude(top)] : [magnitude(top), bottom];
  const isFlat = isAlone || bottom === 1n;
  const size = isFlat ? mathml("mn", both.join("/")) : mathml("mfrac", ...both.map((whole) => mathml("mn", whole)));
  const parts = top < 0n ? [mathml("mo", "−"), size] : [size];
  if (isAlone && bottom > 2n) parts.push(mathml("mtext", ` ${decimal(x)}`.replaceAll(" ", "\u00a0")));
  return isOperand && top < 0n ? bracketed(...parts) : parts;
}

function fillIn(slot) {
  const x = attempt(() => valueOf(JSON.parse(slot.dataset.term), point.values));
  slot.replaceChildren(...(isNumber(x) ? written(x, slot) : [mathml("mi", x === Undefined ? "undefined" : "unknown")]));
}

// The equilibria

function showEquilibria() {
  const holds = judgeAt(game, point);
  const inside = holds(game.domain);
  const verdicts = entries.map((entry, k) => {
    const ways = game.entries[k].map((cells) => Math.min(inside, holds(cells)));
    const verdict = Math.max(NO, ...ways);
    entry.hidden = verdict === NO;
    entry.classList.toggle("undecided", verdict === MAYBE);
    entry.querySelectorAll(".way").forEach((way, j) => (way.hidden = ways[j] === NO));
    if (verdict) entry.querySelectorAll("[data-term]").forEach(fillIn);
    return verdict;
  });
  const [sure, open] = [YES, MAYBE].map((verdict) => verdicts.filter((own) => own === verdict).length);
  const count = `${sure || "None"} of the ${entries.length} listed ${sure > 1 ? "hold" : "holds"} here`;
  const lone = entries.length === 1 && !open && (sure ? "The one listed holds here" : "The one listed fails here");
  const said = open ? `${count} for certain, and ${open} could not be decided.` : `${lone || count}.`;
  document.getElementById("count").textContent = inside ? said : "These values lie outside the domain.";
  document.getElementById("outside").hidden = inside !== NO;
}

// The maps

const valueNamed = (name) => point.values[game.sliders.findIndex((slider) => slider.name === name)];

/** Between the two marks of the axis that the value lies between; NaN off the map. */
function placeOn([name, marks]) {
  const x = toFloat(valueNamed(name));
  const slack = (marks.at(-1)[0] - marks[0][0]) * 1e-9;
  const k = marks.findIndex(([value], j) => j && marks[j - 1][0] - slack <= x && x <= value + slack);
  if (k < 0) return NaN;
  const [[low, from], [high, to]] = [marks[k - 1], marks[k]];
  return from + ((to - from) * (x - low)) / (high - low);
}

const maps = [...document.querySelectorAll("[data-chart]")].map((svg) => {
  const remark = Object.assign(document.createElement("p"), { className: "placing" });
  svg.parentNode.after(remark);
  return { ...JSON.parse(svg.dataset.chart), marker: svg.querySelector(".marker"), remark };
});

/** Whether the map, which was drawn at the start, is still right when a parameter that is on no axis has moved. */
function leavesMapAlone(name, axes) {
  const signs = (term, { values }) => attempt(() => signsOf(valueOf(term, values)));
  return game.boundaries.every(({ term, parameters }) => {
    const names = parameters.map((i) => game.sliders[i].name);
    if (!names.includes(name)) return true;
    return !axes.some(([axis]) => names.includes(axis)) && signs(term, point) === signs(term, startingPoint());
  });
}

function showMarker({ axes, fixed, marker, remark }) {
  const [x, y = 0] = axes.map(placeOn);
  const moves = fixed.filter(([name, value]) => !overlap(valueNamed(name), valueOf(value)));
  const changed = moves.filter(([name]) => !leavesMapAlone(name, axes));
  const needed = changed.map(([name, value]) => `${name} = ${value}`).join(", ");
  const off = Number.isNaN(x + y) ? "These values lie off the map." : "";
  remark.textContent = needed ? `No marker: this map holds only at ${needed}.` : off;
  marker.setAttribute("visibility", remark.textContent ? "hidden" : "visible");
  if (!off) marker.setAttribute("transform", `translate(${x} ${-y})`);
}

// The controls

const controls = [...section.querySelectorAll(".parameter")].map((group, i) => {
  const [box, slider] = group.querySelectorAll("input");
  const [mistake, buttons] = [group.querySelector(".mistake"), group.querySelector(".thresholds")];
  const control = { box, slider, mistake, buttons, grid: game.sliders[i].grid.map((x) => valueOf(x)) };
  slider.addEventListener("input", () => set(i, control.stops[slider.value]));
  box.addEventListener("change", () => {
    const value = parse(box.value);
    if (value && (isWhole(value) || !game.sliders[i].whole)) return set(i, { value, zeros: [] });
    const wanted = game.sliders[i].whole ? "a whole number" : "a number, such as 0.25 or 1/3";
    mistake.textContent = `Type ${wanted}. The value is still ${asText(point.values[i])}.`;
    box.setAttribute("aria-invalid", "true");
  });
  return control;
});

/** A slider runs through its grid and its thresholds, so dragging and the arrow keys hit those exactly. */
function findStops(i) {
  const control = controls[i];
  control.thresholds = thresholds(game, point, i, control.grid);
  const plain = control.grid.filter((x) => !control.thresholds.some(({ value }) => overlap(x, value)));
  control.stops = [...control.thresholds, ...plain.map((value) => ({ value, zeros: [] }))].sort(byValue);
  const buttons = control.thresholds.map((stop) => {
    const button = Object.assign(document.createElement("button"), { textContent: asText(stop.value) });
    button.addEventListener("click", () => set(i, stop));
    return button;
  });
  control.buttons.replaceChildren(buttons.length ? "Thresholds:" : "\u00a0", ...buttons);
}

function showControl({ box, slider, mistake, buttons, stops, thresholds }, i) {
  const x = point.values[i];
  const next = stops.findIndex(({ value }) => compare(value.high, x.low) >= 0);
  slider.max = stops.length - 1;
  slider.value = next < 0 ? slider.max : next;
  slider.setAttribute("aria-valuetext", asText(x));
  box.value = asText(x);
  box.removeAttribute("aria-invalid");
  mistake.textContent = "";
  [...buttons.children].forEach((button, k) => button.setAttribute("aria-pressed", overlap(thresholds[k].value, x)));
}

/** A parameter's own thresholds do not depend on it. */
function show(changed) {
  controls.forEach((_, i) => i === changed || findStops(i));
  controls.forEach(showControl);
  showEquilibria();
  maps.forEach(showMarker);
}

function set(i, stop) {
  point = moved(game, point, i, stop);
  show(i);
}

document.getElementById("reset").addEventListener("click", () => {
  point = startingPoint();
  show();
});
show();
section.hidden = false;
