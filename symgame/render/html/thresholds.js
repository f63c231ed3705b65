// What holds at a point, and the values of one parameter at which that changes.
// A point is {values, zeros}. `zeros` lists the boundaries that it is known to lie on, though a value is irrational.

const [NO, MAYBE, YES] = [0, 1, 2];
const HALVINGS = 90;

/** Decides regions at the point. A condition is a product of boundaries, with the signs that it may have. */
function judgeAt(game, { values, zeros }) {
  const known = new Map(zeros.map((i) => [i, ZERO]));
  const boundary = (i) => {
    if (!known.has(i)) known.set(i, attempt(() => valueOf(game.boundaries[i].term, values)));
    return known.get(i);
  };
  const meets = ([factors, allowed]) => {
    const found = factors.map(boundary);
    if (found.includes(Undefined)) return NO;
    const signs = found.map((x) => (isNumber(x) ? signsOf(x) : NEGATIVE | NIL | POSITIVE));
    const possible = signs.reduce(signsOfProduct, POSITIVE);
    return possible & allowed ? (possible & ~allowed ? MAYBE : YES) : NO;
  };
  const meetsAll = (cell) => cell.reduce((verdict, condition) => verdict && Math.min(verdict, meets(condition)), YES);
  return (cells) => Math.max(NO, ...cells.map(meetsAll));
}

function signsOfProduct(x, y) {
  const mirrored = (y >> 2) | (y & NIL) | ((y & 1) << 2);
  return (x & POSITIVE ? y : 0) | (x & NEGATIVE ? mirrored : 0) | (x & NIL);
}

/** The point with one parameter at a stop, which is {value, zeros}. */
function moved(game, point, i, stop) {
  const kept = point.zeros.filter((zero) => !game.boundaries[zero].parameters.includes(i));
  return { values: point.values.with(i, stop.value), zeros: [...kept, ...stop.zeros] };
}

/** The fraction with the smallest denominator between two others. */
function simplest(low, high) {
  const whole = floor(low);
  if (low[1] === 1n) return low;
  if (whole < floor(high)) return [whole + 1n, 1n];
  const flipped = ([a, b]) => fraction(b, a - whole * b);
  const [a, b] = simplest(flipped(high), flipped(low));
  return [whole * a + b, a];
}

function linearRoots(f) {
  const found = attempt(() => multiply(f(ZERO), inverse(add(f(ZERO), negative(f(ONE))))));
  return isNumber(found) ? [found] : [];
}

/** Those at which the sign changes between two values of the grid, found by bisection. */
function rootsOnGrid(f, grid) {
  const signAt = (x) => attempt(() => signsOf(f(exactly(x))));
  const signs = grid.map((x) => signAt(x.low));
  return grid.flatMap((x, k) => {
    if (signs[k] === NIL) return signs[k - 1] === NIL || signs[k + 1] === NIL ? [] : [x];
    if (signs[k] * signs[k + 1] !== NEGATIVE * POSITIVE || signs[k + 1] === NIL) return [];
    let [low, high] = [x.low, grid[k + 1].low];
    for (let step = 0; step < HALVINGS; step++) {
      const middle = halfway(low, high);
      const sign = signAt(middle);
      if (sign === signs[k]) low = middle;
      else if (sign === signs[k + 1]) high = middle;
      else break;
    }
    if (signAt(simplest(low, high)) === NIL) return [exactly(simplest(low, high))];
    return isNumber(attempt(() => f({ low, high }))) ? [{ low, high }] : []; // else it may be a pole
  });
}

/** With ever longer steps past both ends, since a box can hold values that its slider does not reach. */
function widened(grid) {
  const span = add(grid.at(-1), negative(grid[0]));
  const steps = [1n, 2n, 4n, 8n, 16n, 64n, 256n].map((k) => multiply(span, exactly(fraction(k, 4n))));
  const below = steps.map((step) => add(grid[0], negative(step))).reverse();
  return [...below, ...grid, ...steps.map((step) => add(grid.at(-1), step))];
}

const byValue = (x, y) => compare(x.value.low, y.value.low);
const overlap = (x, y) => compare(x.low, y.high) <= 0 && compare(y.low, x.high) <= 0;

/** The stops of one parameter, inside the domain, at which the list of equilibria changes. The others stay. */
function thresholds(game, point, i, grid) {
  const roots = game.boundaries.flatMap(({ term, parameters, linear }, k) => {
    if (!parameters.includes(i)) return [];
    const f = (x) => valueOf(term, point.values.with(i, x));
    const found = linear.includes(i) ? linearRoots(f) : game.sliders[i].whole ? [] : rootsOnGrid(f, widened(grid));
    return found.map((value) => ({ value, zeros: [k] }));
  });
  const stops = roots.sort(byValue).filter((stop, k) => !k || !overlap(stop.value, roots[k - 1].value));
  const stateAt = (stop) => {
    const holds = judgeAt(game, moved(game, point, i, stop));
    return holds(game.domain) ? game.entries.map((ways) => Math.max(NO, ...ways.map(holds))).join("") : null;
  };
  const ends = stops.map((stop) => stop.value.low);
  const beside = (k, side) => {
    const inside = ends[k + side] ? halfway(ends[k], ends[k + side]) : plus(ends[k], [BigInt(side), 1000n]);
    return stateAt({ value: exactly(inside), zeros: [] });
  };
  return stops.filter((stop, k) => {
    const here = game.sliders[i].whole && !isWhole(stop.value) ? null : stateAt(stop);
    return here !== null && [beside(k, -1), beside(k, 1)].some((state) => state !== null && state !== here);
  });
}
