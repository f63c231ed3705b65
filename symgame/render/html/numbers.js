// Arithmetic. A fraction is [top, bottom] in BigInt, in lowest terms. A number is {low, high}: two fractions between
// which it provably lies. They are equal wherever every step was rational, so no sign is ever guessed.

const BITS = 192n; // to which roots, logarithms and exponentials are enclosed
const MOST_BITS = 20000; // of a power

class Undefined extends Error {} // such as 1/0, or the root of a negative number
class Undecided extends Error {}

const magnitude = (whole) => (whole < 0n ? -whole : whole);
const bitsOf = (whole) => magnitude(whole).toString(2).length;

function fraction(top, bottom = 1n) {
  let [a, b] = [magnitude(top), magnitude(bottom)];
  while (b) [a, b] = [b, a % b];
  return bottom < 0n ? [-top / a, -bottom / a] : [top / a, bottom / a];
}

const plus = ([a, b], [c, d]) => fraction(a * d + c * b, b * d);
const times = ([a, b], [c, d]) => fraction(a * c, b * d);
const compare = ([a, b], [c, d]) => (a * d > c * b) - (a * d < c * b);
const floor = ([a, b]) => (a < 0n ? (a - b + 1n) / b : a / b);
const halfway = (x, y) => times(plus(x, y), [1n, 2n]);

const exactly = (x) => ({ low: x, high: x });
const isExact = (x) => compare(x.low, x.high) === 0;
const isWhole = (x) => isExact(x) && x.low[1] === 1n;
const hull = (ends) => ({ low: ends.sort(compare)[0], high: ends.at(-1) });
const [ZERO, ONE] = [exactly([0n, 1n]), exactly([1n, 1n])];

/** The signs that it may have, as three bits: negative, zero, positive. */
const signsOf = ({ low: [a], high: [b] }) => (a < 0n) + 2 * (a <= 0n && 0n <= b) + 4 * (b > 0n);
const [NEGATIVE, NIL, POSITIVE] = [1, 2, 4];

const negative = ({ low, high }) => ({ low: [-high[0], high[1]], high: [-low[0], low[1]] });

function add(x, y) {
  const low = plus(x.low, y.low);
  return x.low === x.high && y.low === y.high ? exactly(low) : { low, high: plus(x.high, y.high) };
}

function multiply(x, y) {
  const ends = (z) => (isExact(z) ? [z.low] : [z.low, z.high]);
  return hull(ends(x).flatMap((a) => ends(y).map((b) => times(a, b))));
}

function inverse(x) {
  if (signsOf(x) & NIL) throw isExact(x) ? new Undefined() : new Undecided();
  return hull([x.low, x.high].map(([a, b]) => fraction(b, a)));
}

/** A rising function of a number, from the enclosures that it gives of fractions. */
const rising = (f, x) => (isExact(x) ? f(x.low) : { low: f(x.low).low, high: f(x.high).high });

/** Rounded down, by Newton's method. */
function wholeRoot(whole, degree) {
  if (whole < 2n) return whole;
  let guess = 1n << (BigInt(bitsOf(whole)) / degree + 1n);
  for (;;) {
    const next = ((degree - 1n) * guess + whole / guess ** (degree - 1n)) / degree;
    if (next >= guess) return guess;
    guess = next;
  }
}

function root([a, b], degree) {
  if (a <= 0n) return ZERO;
  const radicand = (a * b ** (degree - 1n)) << (BITS * degree);
  const below = wholeRoot(radicand, degree);
  return hull([below, below ** degree === radicand ? below : below + 1n].map((top) => fraction(top, b << BITS)));
}

// The series below count in units of 2^-BITS. Each of fewer than BITS terms is off by less than 4 units.
const inUnits = (sum) => hull([sum - 4n * BITS, sum + 4n * BITS].map((top) => fraction(top, 1n << BITS)));

/** log(a/b) for a ratio between 1/2 and 2, by the series of 2 artanh. */
function logNearOne(a, b) {
  let sum = 0n;
  for (let term = ((a - b) << (BITS + 1n)) / (a + b), k = 1n; term; k += 2n) {
    sum += term / k;
    term = (term * (a - b) ** 2n) / (a + b) ** 2n;
  }
  return inUnits(sum);
}
const LOG_TWO = logNearOne(2n, 1n);

function log(x) {
  if (signsOf(x) !== POSITIVE) throw signsOf(x) & POSITIVE ? new Undecided() : new Undefined();
  return rising(([a, b]) => {
    if (a === b) return ZERO;
    const shift = BigInt(bitsOf(a) - bitsOf(b));
    const rest = shift < 0n ? logNearOne(a << -shift, b) : logNearOne(a, b << shift);
    return add(rest, multiply(LOG_TWO, exactly([shift, 1n])));
  }, x);
}

/** exp(x) is a power of two, times the exponential of a rest between 0 and 1. */
function exp(x) {
  const series = ([a, b]) => {
    let sum = 0n;
    for (let term = 1n << BITS, k = 1n; term; term = (term * a) / (b * k++)) sum += term;
    return inUnits(sum);
  };
  return rising((end) => {
    if (!end[0]) return ONE;
    const shift = exactly([floor(multiply(exactly(end), inverse(LOG_TWO)).low), 1n]);
    const scale = power(exactly([2n, 1n]), shift);
    return multiply(scale, rising(series, add(exactly(end), negative(multiply(shift, LOG_TWO)))));
  }, x);
}

function power(base, exponent) {
  const [top, bottom] = exponent.low;
  if (isWhole(exponent)) {
    if (top < 0n) return power(inverse(base), negative(exponent));
    if ((Math.max(...[...base.low, ...base.high].map(bitsOf)) - 1) * Number(top) > MOST_BITS) throw new Undecided();
    const ends = [base.low, base.high].map(([a, b]) => [a ** top, b ** top]);
    return hull(top && signsOf(base) & NIL ? [...ends, ZERO.low] : ends);
  }
  if (signsOf(base) === NEGATIVE) throw new Undefined();
  if (signsOf(base) === NIL && signsOf(exponent) === POSITIVE) return ZERO;
  if (isExact(base) && compare(base.low, ONE.low) === 0) return ONE;
  if (!isExact(exponent) || bottom > 24n) return exp(multiply(exponent, log(base)));
  return power(rising((end) => root(end, bottom), base), exactly([top, 1n]));
}

/** Reads 3, -0.25, 1/3, 2.5e-3 or 40%. Null for anything else. */
function parse(text) {
  const tidy = text.normalize("NFKC").trim().replaceAll("−", "-").replace(/\s*([/%])\s*/g, "$1");
  const found = /^([-+]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?(?:\/(\d*[1-9]\d*))?(%?)$/i.exec(tidy);
  if (!found) return null;
  const [, sign, whole, decimals = "", exponent = "0", bottom = "1", percent] = found;
  const shift = BigInt(exponent) - BigInt(decimals.length + 2 * percent.length);
  const scale = shift < 0n ? [1n, 10n ** -shift] : [10n ** shift, 1n];
  return exactly(times([BigInt(sign + whole + decimals), BigInt(bottom)], scale));
}

const OPERATIONS = new Map([
  ["sum", (...terms) => terms.reduce(add)],
  ["product", (...factors) => factors.reduce(multiply)],
  ["negative", negative],
  ["quotient", (top, bottom) => multiply(top, inverse(bottom))],
  ["power", power],
  ["log", log],
  ["exp", exp],
  ["between", (x, y) => ({ low: x.low, high: y.high })],
]);

/** A term is a fraction as text, the position of a parameter, or the name of an operation with its terms. */
function valueOf(term, values) {
  if (typeof term === "number") return values[term];
  if (typeof term === "string") return exactly(fraction(...term.split("/").map(BigInt)));
  if (!OPERATIONS.has(term[0])) throw new Undecided();
  return OPERATIONS.get(term[0])(...term.slice(1).map((part) => valueOf(part, values)));
}

/** The result, or the class of the reason why there is none. */
function attempt(compute) {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Undefined || error instanceof Undecided) return error.constructor;
    throw error;
  }
}
const isNumber = (result) => typeof result === "object";

/** For the eye only. */
function toFloat({ low, high }) {
  const [a, b] = halfway(low, high);
  const shift = 64 - bitsOf(a) + bitsOf(b);
  return a ? Number((a << BigInt(shift)) / b) * 2 ** -shift : 0;
}
